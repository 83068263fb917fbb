#pragma once

#include "core/client/workbench.h"
#include "core/model/side.h"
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
  Result<> open(const QString& path, const GivenOptions& given);

private:
  void askConsent(const QStringList& risks, const QString& folder);
  void putWithheldBack(Workspace& workspace) const;

  QWidget& window_;
  Workbench& workbench_;
  NoticeBar& notices_;
  /// Of the workspace that was opened or saved, until another file is opened.
  QString path_;
  /// Until there is consent: the workspace as it is open, and as it asks to be.
  std::optional<Both<Workspace>> withheld_;
  Interest alive_;
  Wanted whileAlive_ = alive_.renew();
};

} // namespace passlens
