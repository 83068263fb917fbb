#pragma once

#include "core/model/pipeline/pipeline.h"

namespace passlens {

/// A pipeline as the editor lists it.
struct EditedPipeline {
  /// The listed pipeline includes the passes that are switched off.
  Pipeline listed;
  /// Holds the rows of the passes that are switched off.
  QList<int> switchedOff;

  Pipeline toRun() const {
    Pipeline pipeline = listed;
    pipeline.passes.clear();
    for (int row = 0; row < listed.passes.size(); ++row)
      if (!switchedOff.contains(row))
        pipeline.passes += listed.passes[row];
    return pipeline;
  }
};

} // namespace passlens
