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

  /// Returns the path of the workspace that was opened or saved, until another file is opened.
  const QString& path() const { return path_; }
  void askAndSave();
  void save(const QString& path);
  /// On an error, what was open stays open.
  Result<> open(const QString& path, const GivenOptions& given);
  /// Opens a workspace that is no file of its own, and asks before its risks.
  void openChecked(const Workspace& stored, const QString& folder, const GivenOptions& given = {});
  /// Returns the run's config, with whatever awaits the user's consent.
  RunConfig wholeConfig() const;

signals:
  /// These let others add their parts to a workspace that is being saved, and take them from one.
  void saving(passlens::Workspace& workspace);
  void opened(const passlens::Workspace& workspace);

private:
  Task<Result<QStringList>> write(QString path);
  void askConsent(const QStringList& risks, const QString& folder);
  void putWithheldBack(Workspace& workspace) const;

  QWidget& window_;
  Workbench& workbench_;
  NoticeBar& notices_;
  QString path_;
  /// Until the user consents, this holds the workspace without its risks, and with them.
  std::optional<Both<Workspace>> withheld_;
  JobGroup saving_;
};

} // namespace passlens
