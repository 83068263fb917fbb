#pragma once

#include "core/client/run/run_settings.h"

#include <QComboBox>

namespace passlens {

/// Switches between the presets, the user's own pipeline, the named ones, and the latest one that a
/// file or the command line gave.
class PipelineChooser : public QComboBox {
  Q_OBJECT

public:
  using Named = std::function<QMap<QString, Pipeline>()>;
  /// `named` is asked whenever the list is needed, since any window may change those.
  PipelineChooser(RunSettings& settings, Named named);

  /// Whether the list has a title like this already, for a pipeline that is not a named one.
  static bool isReserved(const QString& name);
  void showPopup() override;

  void setOwn(const Pipeline& pipeline);

private:
  void offer(const QString& title, const Pipeline& pipeline);
  void listNamed();
  void showPipeline(const Pipeline& pipeline);

  RunSettings& settings_;
  Named named_;
  QMap<QString, Pipeline> pipelines_;
};

} // namespace passlens
