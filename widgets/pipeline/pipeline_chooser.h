#pragma once

#include "core/client/run/run_settings.h"

#include <QComboBox>

namespace passlens {

/// Switches between the presets, the user's own pipeline, and the latest one that a file or the
/// command line gave.
class PipelineChooser : public QComboBox {
  Q_OBJECT

public:
  explicit PipelineChooser(RunSettings& settings);

  void setOwn(const Pipeline& pipeline);

private:
  void offer(const QString& title, const Pipeline& pipeline);
  void showPipeline(const Pipeline& pipeline);

  QMap<QString, Pipeline> pipelines_;
};

} // namespace passlens
