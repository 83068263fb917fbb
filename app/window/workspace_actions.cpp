#include "app/window/workspace_actions.h"

#include "app/window/settings.h"
#include "core/client/files/outputs.h"

#include <QFileDialog>
#include <QMessageBox>

namespace passlens {

WorkspaceActions::WorkspaceActions(QWidget& window, Workbench& workbench, NoticeBar& notices)
    : window_(window), workbench_(workbench), notices_(notices) {
  connect(&workbench.document(), &Document::opened, this, [this] {
    path_.clear();
    withheld_.reset();
    notices_.withdraw("workspace");
    notices_.withdraw("consent");
  });
}

void WorkspaceActions::askAndSave() {
  QFileDialog dialog(&window_, "Save the workspace",
                     path_.isEmpty() ? workbench_.document().stem() + ".passlens" : path_,
                     "Workspaces (*.passlens)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  // The dialog would ask about the name as it was typed, which may lack the extension.
  dialog.setOption(QFileDialog::DontConfirmOverwrite);
  while (dialog.exec() == QDialog::Accepted) {
    const QString chosen = dialog.selectedFiles().first();
    const QString path = isWorkspace(chosen) ? chosen : chosen + ".passlens";
    QMessageBox question(QMessageBox::Warning, "Passlens",
                         QFileInfo(path).fileName() + " exists already. Replace it?",
                         QMessageBox::Yes | QMessageBox::No, &window_);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    if (!QFileInfo::exists(path) || question.exec() == QMessageBox::Yes)
      return save(path);
  }
}

void WorkspaceActions::save(const QString& path) {
  const auto report = [this, path](const Result<QStringList>& written) {
    if (!written)
      return notices_.post("workspace", noticeOf(written.error()));
    settings::addRecentFile(path);
    notices_.post("workspace",
                  {Severity::Remark, "Saved the workspace to " + path + ". It holds " +
                                         (QStringList{"the input"} + *written).join(", ") +
                                         ", and opens on any machine."});
  };
  if (auto apart = checkOutputs({path}, workbench_.inputFiles()); !apart)
    return report(apart.error());
  path_ = path;
  saving_.idle().start(write(path), report);
}

RunConfig WorkspaceActions::wholeConfig() const {
  Workspace workspace{workbench_.config()};
  putWithheldBack(workspace);
  return workspace.config;
}

Task<Result<QStringList>> WorkspaceActions::write(QString path) {
  Workspace workspace = co_await workbench_.workspace();
  putWithheldBack(workspace);
  emit saving(workspace);
  co_return co_await inBackground([path, workspace] { return writeWorkspace(path, workspace); });
}

void WorkspaceActions::putWithheldBack(Workspace& workspace) const {
  if (!withheld_)
    return;
  const auto& [open, whole] = *withheld_;
  if (workspace.config.loading == open.config.loading)
    workspace.config.loading = whole.config.loading;
  if (workspace.baseline == open.baseline)
    workspace.baseline = whole.baseline;
  if (workspace.config.pipeline == open.config.pipeline &&
      open.config.pipeline != whole.config.pipeline) {
    workspace.config.pipeline = whole.config.pipeline;
    workspace.config.disabledPatterns = whole.config.disabledPatterns;
  }
}

Result<> WorkspaceActions::open(const QString& path, const GivenOptions& given) {
  const auto stored = readWorkspace(path);
  if (!stored)
    return stored.error();
  const QFileInfo file(path);
  openChecked(*stored, file.absolutePath(), given);
  path_ = file.absoluteFilePath();
  settings::addRecentFile(path_);
  return {};
}

void WorkspaceActions::openChecked(const Workspace& stored, const QString& folder,
                                   const GivenOptions& given) {
  const Both<Workspace> forms{stored.withoutRisks().with(given), stored.with(given)};
  workbench_.openWorkspace(forms.before, folder);
  if (forms.before != forms.after) {
    withheld_ = forms;
    askConsent(stored.risks(), folder);
  }
  emit opened(stored);
}

void WorkspaceActions::askConsent(const QStringList& risks, const QString& folder) {
  const auto allow = [this, workspace = withheld_->after, folder] {
    withheld_.reset();
    // The user may have edited the text meanwhile, and must not lose that.
    if (workbench_.isModified()) {
      notices_.withdraw("consent");
      workbench_.settings().setLoadOptions(workspace.config.loading);
      workbench_.settings().setPipeline(workspace.config.pipeline);
      return workbench_.settings().setBaseline(workspace.baseline);
    }
    const QString path = path_;
    workbench_.openWorkspace(workspace, folder);
    path_ = path;
  };
  notices_.post(
      "consent",
      {Severity::Warning,
       "This workspace asks to " + risks.join(", and to ") +
           ". It is open without that, and without any pipeline that has such a pass. Allow it "
           "only if you trust where the workspace came from.",
       {{"Leave it out", [this] { notices_.withdraw("consent"); }}, {"Allow", allow}}});
}

} // namespace passlens
