#pragma once

#include "app/window/workspace_actions.h"
#include "core/client/files/drafts.h"
#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"

namespace passlens {

/// Opens and saves files, with the dialogs and notices that go with that.
class FileActions : public QObject {
  Q_OBJECT

public:
  FileActions(QWidget& window, Workbench& workbench, NoticeBar& notices);

  void chooseAndOpen();
  void chooseAndOpenFolder();
  /// `given` wins over what a workspace stores.
  void open(const QString& path, const GivenOptions& given = {});
  /// Offers the edits that a killed window left, if there are any.
  void offerDrafts();
  /// Both return false if the user cancelled, or the file could not be written.
  bool save();
  bool saveAs();
  /// Asks about unsaved edits. Returns false if the user wants to keep working on them.
  bool mayClose();
  WorkspaceActions& workspaces() { return workspaces_; }

private:
  /// Asks like `mayClose`, but keeps the edits and their draft until another text replaces them.
  bool mayLeaveDocument();
  bool saveTo(const QString& path);
  void showDiskState();
  void restore(const Draft& draft);
  void reportFailure(const QString& topic, const Error& error);

  QWidget& window_;
  Workbench& workbench_;
  Document& document_;
  NoticeBar& notices_;

  Drafts drafts_{document_};
  WorkspaceActions workspaces_;
  Document::Disk shownDisk_ = Document::Disk::InStep;
};

} // namespace passlens
