#pragma once

#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"

namespace passlens {

/// Saves and opens workspaces, and asks before one starts or loads anything.
class WorkspaceActions : public QObject {
  Q_OBJECT

public:
  WorkspaceActions(QWidget& window, Workbench& workbench, NoticeBar& notices);

  void askAndSave();
  void save(const QString& path);
  /// On an error, what was open stays open.
  Result<> open(const QString& path);

private:
  void askConsent(const Workspace& workspace, const QString& folder);

  QWidget& window_;
  Workbench& workbench_;
  NoticeBar& notices_;
  /// Of the workspace that was opened or saved, until another file is opened.
  QString path_;
  Interest alive_;
  Wanted whileAlive_ = alive_.renew();
};

} // namespace passlens
