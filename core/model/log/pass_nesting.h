#pragma once

#include "core/model/pipeline/pipeline.h"

namespace passlens {

/// What a pipeline line says about the dumps of a log that has them on one side of its passes.
struct PassNesting {
  /// Holds, for each dumped pass, the index of the one that ran it, or -1.
  std::vector<int> parents;
  /// Whether the pipeline has passes between the dumped ones.
  bool hasGaps = false;
};

/// A dumped pass that is not due in the pipeline was run by the pass of the pipeline around it.
PassNesting nestingBy(const QList<PassSpec>& pipeline, const QList<PassSpec>& dumped,
                      bool areDumpedBefore);

} // namespace passlens
