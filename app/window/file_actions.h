#pragma once

#include "app/window/workspace_actions.h"
#include "core/client/drafts.h"
#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"

namespace passlens {

/// Opening and saving: the questions that they ask and the notices that they leave.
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
  /// Each is false if the user cancelled, or the file could not be written.
  bool save();
  bool saveAs();
  /// Asks about edits that are not saved. False if the user wants to keep working on them.
  bool mayClose();
  WorkspaceActions& workspaces() { return workspaces_; }

private:
  /// The same question. The edits and their draft stay until another text takes their place.
  bool mayLeaveDocument();
  bool saveTo(const QString& path);
  void showDiskState();
  void restore(const Draft& draft);
  void reportFailure(const QString& topic, const Error& error);

  QWidget& window_;
  const Workbench& workbench_;
  Document& document_;
  NoticeBar& notices_;

  Drafts drafts_{document_};
  WorkspaceActions workspaces_;
  Document::Disk shownDisk_ = Document::Disk::InStep;
};

} // namespace passlens
