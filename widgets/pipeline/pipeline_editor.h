#pragma once

#include "core/client/pass_catalog.h"
#include "widgets/frame/pane.h"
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
  explicit PipelineEditor(Workbench& workbench);

  /// Puts the commands that the window declares for this view above its list.
  void addTools(const QList<QAction*>& actions);

  /// Takes the pipeline from an `mlir-opt` command line. The outcome comes as `pasted`.
  void paste(const QString& command);

signals:
  void pasted(const passlens::Result<QStringList>& ignoredFlags);

private:
  void refresh() override;
  void listPasses(const QList<PassSpec>& passes);
  void insertPass(const QString& name);
  void movePass(int direction);
  void removePass();
  void showChosenPass();
  void apply();

  PassCatalog catalog_;
  PassPicker* picker_;
  QListWidget* list_;
  PassForm* form_;
  QHBoxLayout* tools_;
  /// The pipeline of the user's own that the list holds, with its passes that are switched off.
  std::optional<Pipeline> listed_;
  std::optional<QString> waitingPaste_;
};

} // namespace passlens
