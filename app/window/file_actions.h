#pragma once

#include "app/window/workspace_actions.h"
#include "core/client/drafts.h"
#include "core/client/exporter.h"
#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"
#include "widgets/graph/graph_view.h"

namespace passlens {

/// Opening, saving and exporting: the questions that they ask and the notices that they leave.
class FileActions : public QObject {
  Q_OBJECT

public:
  FileActions(QWidget& window, Workbench& workbench, NoticeBar& notices, const GraphView& graph);

  void chooseAndOpen();
  void chooseAndOpenFolder();
  void open(const QString& path);
  /// Offers the edits that a killed window left, if there are any.
  void offerDrafts();
  /// Each is false if the user cancelled, or the file could not be written.
  bool save();
  bool saveAs();
  /// Asks about edits that are not saved. False if the user wants to keep working on them.
  bool mayLeaveDocument();
  WorkspaceActions& workspaces() { return workspaces_; }

  void askExport(bool isAll, ExportFormat format = ExportFormat::Mlir);
  void saveFindings();
  /// The name that it offers is the model's, with `ending`.
  void askAndWrite(const QString& what, const QString& ending, const QByteArray& bytes);
  void writeReproducer();
  /// "model-KIND.mlir" beside the model, or a name like it that is free.
  QString freePathBeside(const QString& kind) const;

private:
  bool saveTo(const QString& path);
  void startExport(bool isAll, StepIndex step, const ExportOptions& options, const QString& path,
                   const std::shared_ptr<Session>& session);
  void showDiskState();
  void restore(const Draft& draft);
  void reportFailure(const QString& topic, const Error& error);

  QWidget& window_;
  Workbench& workbench_;
  Document& document_;
  NoticeBar& notices_;
  const GraphView& graph_;
  Drafts drafts_{document_};
  WorkspaceActions workspaces_{window_, workbench_, notices_};
  Document::Disk shownDisk_ = Document::Disk::InStep;
  Interest alive_;
  Wanted whileAlive_ = alive_.renew();
};

} // namespace passlens
