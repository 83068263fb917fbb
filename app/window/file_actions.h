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
  /// If this is set, a file does not replace the open one, but goes here.
  std::function<void(const QString& path)> openBeside;
  /// Offers the edits that a killed window left, if there are any.
  void offerDrafts();
  /// `save` writes the edited scripts too. Both return false if the user cancelled, or the file
  /// could not be written.
  bool save();
  bool saveAs();
  WorkspaceActions& workspaces() { return workspaces_; }

  /// Asks about unsaved edits, and returns false if the user wants to keep working on them. The
  /// edits and their draft stay until another text replaces them.
  bool mayLeaveDocument();
  void forgetDraft();

private:
  bool saveTo(const QString& path);
  bool saveScript(Document& script);
  void keepSafe(Document& document, Drafts& drafts);
  void showDiskState(Document& document);
  void restore(const Draft& draft);
  void reportFailure(const QString& topic, const Error& error);

  QWidget& window_;
  Workbench& workbench_;
  Document& document_;
  NoticeBar& notices_;

  Drafts drafts_{document_};
  std::map<const Document*, Drafts> scriptDrafts_;
  WorkspaceActions workspaces_;
};

} // namespace passlens
