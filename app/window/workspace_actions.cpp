#include "app/window/workspace_actions.h"

#include "app/window/settings.h"

#include <QFileDialog>

namespace passlens {

WorkspaceActions::WorkspaceActions(QWidget& window, Workbench& workbench, NoticeBar& notices)
    : window_(window), workbench_(workbench), notices_(notices) {
  connect(&workbench.document(), &Document::opened, this, [this] {
    path_.clear();
    notices_.withdraw("workspace");
    notices_.withdraw("consent");
  });
}

void WorkspaceActions::askAndSave() {
  QFileDialog dialog(&window_, "Save the workspace",
                     path_.isEmpty() ? workbench_.document().stem() + ".passlens" : path_,
                     "Workspaces (*.passlens)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("passlens");
  if (dialog.exec() == QDialog::Accepted)
    save(dialog.selectedFiles().first());
}

void WorkspaceActions::save(const QString& path) {
  const auto report = [this, path](const Result<>& written) {
    if (!written)
      return notices_.post("workspace", noticeOf(written.error()));
    settings::addRecentFile(path);
    notices_.post("workspace",
                  {Severity::Remark, "Saved the workspace to " + path +
                                         ". It holds the input, and opens on any machine."});
  };
  path_ = path;
  workbench_.askWorkspace(whileAlive_, [this, path, report](const Workspace& workspace) {
    inBackground(
        whileAlive_, [path, workspace] { return writeWorkspace(path, workspace); }, report);
  });
}

Result<> WorkspaceActions::open(const QString& path) {
  const auto workspace = readWorkspace(path);
  if (!workspace)
    return workspace.error();
  const QFileInfo file(path);
  workbench_.openWorkspace(workspace->withoutRisks(), file.absolutePath());
  path_ = file.absoluteFilePath();
  settings::addRecentFile(path_);
  if (!workspace->risks().isEmpty())
    askConsent(*workspace, file.absolutePath());
  return {};
}

void WorkspaceActions::askConsent(const Workspace& workspace, const QString& folder) {
  const auto allow = [this, workspace, folder] {
    // The user may have edited the text meanwhile, and must not lose that.
    if (workbench_.document().isModified()) {
      notices_.withdraw("consent");
      workbench_.setLoadOptions(workspace.loading);
      workbench_.setPipeline(workspace.pipeline);
      return workbench_.setBaseline(workspace.baseline);
    }
    const QString path = path_;
    workbench_.openWorkspace(workspace, folder);
    path_ = path;
  };
  notices_.post(
      "consent",
      {Severity::Warning,
       "This workspace asks to " + workspace.risks().join(", and to ") +
           ". It is open without that. Allow it only if you trust where the workspace came from.",
       {{"Leave it out", [this] { notices_.withdraw("consent"); }}, {"Allow", allow}}});
}

} // namespace passlens
