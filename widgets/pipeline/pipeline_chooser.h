#pragma once

#include "core/client/workbench.h"

#include <QComboBox>

namespace passlens {

/// Switches between the presets and the user's latest own pipeline.
class PipelineChooser : public QComboBox {
  Q_OBJECT

public:
  explicit PipelineChooser(Workbench& workbench);

private:
  void showPipeline(const Pipeline& pipeline);

  Pipeline custom_;
};

} // namespace passlens
