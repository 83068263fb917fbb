#pragma once

#include "core/client/process/pass_catalog.h"
#include "core/client/run/run_settings.h"
#include "widgets/frame/pane.h"
#include "widgets/pipeline/edited_pipeline.h"
#include "widgets/pipeline/pass_form.h"
#include "widgets/pipeline/pass_picker.h"

#include <QBoxLayout>
#include <QListWidget>

namespace passlens {

/// Adds, reorders, switches off and sets up passes. Each change runs at once, and turns a preset
/// into the user's own pipeline.
class PipelineEditor : public Pane {
  Q_OBJECT

public:
  PipelineEditor(Timeline& shown, RunSettings& settings);

  /// Puts the commands that the window declares for this view above its list.
  void addTools(const QList<QAction*>& actions);

  /// Takes the pipeline from an `mlir-opt` command line. The outcome comes as `pasted`.
  void paste(const QString& command);
  /// Puts a preset to use, or makes a list of passes the user's own.
  void take(const Pipeline& pipeline);
  /// Whenever the user's own pipeline is in use, it is listed with its switched-off passes.
  void setOwn(const EditedPipeline& own) { own_ = own; }

signals:
  /// Emitted just before the user's new pipeline is put to use.
  void edited(const passlens::EditedPipeline& own);
  void pasted(const passlens::Result<QStringList>& ignoredFlags);

private:
  Task<> refresh() override;
  void listPasses(const QList<PassSpec>& passes, const QList<int>& switchedOff = {});
  void insertPass(const QString& name);
  void movePass(int direction);
  void removePass();
  void showChosenPass();
  void apply();
  void use(const EditedPipeline& own);

  RunSettings& settings_;
  PassCatalog catalog_;
  PassPicker* picker_;
  QListWidget* list_;
  PassForm* form_;
  QHBoxLayout* tools_;
  std::optional<EditedPipeline> own_;
};

} // namespace passlens
