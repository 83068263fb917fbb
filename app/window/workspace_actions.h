#pragma once

#include "core/client/workbench.h"
#include "core/model/common/side.h"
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
  Task<Result<>> write(QString path);
  void askConsent(const QStringList& risks, const QString& folder);
  void putWithheldBack(Workspace& workspace) const;

  QWidget& window_;
  Workbench& workbench_;
  NoticeBar& notices_;
  /// Holds the path of the workspace that was opened or saved, until another file is opened.
  QString path_;
  /// Until the user consents, this holds the workspace without its risks, and with them.
  std::optional<Both<Workspace>> withheld_;
  JobGroup saving_;
};

} // namespace passlens
