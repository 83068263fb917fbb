#include "app/window/file_actions.h"

#include "app/window/export_dialog.h"
#include "app/window/settings.h"
#include "core/model/opt_command.h"
#include "core/model/sarif.h"
#include "core/model/words.h"
#include "widgets/report/report_export.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QJsonDocument>
#include <QMessageBox>

namespace passlens {

FileActions::FileActions(QWidget& window, Workbench& workbench, NoticeBar& notices,
                         const GraphView& graph)
    : window_(window), workbench_(workbench), document_(workbench.document()), notices_(notices),
      graph_(graph) {
  connect(&document_, &Document::stateChanged, this, &FileActions::showDiskState);
  connect(&drafts_, &Drafts::written, this, [this](const Result<>& outcome) {
    if (outcome)
      notices_.withdraw("backup");
    else if (notices_.textOf("backup").isEmpty())
      notices_.post("backup", {Severity::Warning, "Your edits would not outlive a crash: " +
                                                      outcome.error().message + '.'});
  });
}

void FileActions::reportFailure(const QString& topic, const Error& error) {
  notices_.post(topic, noticeOf(error));
}

void FileActions::chooseAndOpen() {
  const QString path = QFileDialog::getOpenFileName(
      &window_, "Open a model", QFileInfo(settings::recentFiles().value(0)).path(),
      "Models, logs and workspaces (*.mlir *.mlirbc *.log *.txt *.passlens);;All files (*)");
  if (!path.isEmpty())
    open(path);
}

void FileActions::chooseAndOpenFolder() {
  const QString path =
      QFileDialog::getExistingDirectory(&window_, "Open a folder from --mlir-print-ir-tree-dir",
                                        QFileInfo(settings::recentFiles().value(0)).path());
  if (!path.isEmpty())
    open(path);
}

void FileActions::open(const QString& path) {
  if (!mayLeaveDocument())
    return;
  const QList<Draft> drafts = Drafts::orphans();
  if (const auto draft =
          std::ranges::find(drafts, QFileInfo(path).absoluteFilePath(), &Draft::path);
      draft != drafts.end())
    return restore(*draft);
  if (auto opened = isWorkspace(path) ? workspaces_.open(path) : document_.open(path); !opened)
    return reportFailure("file", opened.error());
  notices_.withdraw("file");
  notices_.withdraw("export");
  offerDrafts();
  if (document_.hasFile() && !isWorkspace(path))
    settings::addRecentFile(document_.path());
}

void FileActions::offerDrafts() {
  const QList<Draft> drafts = Drafts::orphans();
  if (drafts.isEmpty())
    return notices_.withdraw("draft");
  const Draft& draft = drafts.first();
  notices_.post("draft",
                {Severity::Warning,
                 "A window was closed by force, with unsaved edits to " + draft.path + '.',
                 {{"Restore them", [this, draft] { mayLeaveDocument() ? restore(draft) : void(); }},
                  {"Discard them", [this, draft] {
                     Drafts::discard(draft);
                     offerDrafts();
                   }}}});
}

void FileActions::restore(const Draft& draft) {
  if (auto restored = drafts_.restore(draft); !restored)
    return reportFailure("draft", restored.error());
  Notice notice{Severity::Remark, "Your unsaved edits to " + document_.fileName() + " are back."};
  if (document_.disk() == Document::Disk::InStep && document_.path() != "-")
    notice.offers += {"Discard them", [this] {
                        std::ignore = document_.reload();
                        offerDrafts();
                      }};
  notices_.post("draft", notice);
}

bool FileActions::mayLeaveDocument() {
  if (!document_.isModified())
    return true;
  QMessageBox question(QMessageBox::Question, "Passlens",
                       "Save the changes to " + document_.fileName() + '?',
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  question.setTextFormat(Qt::PlainText);
  const int answer = question.exec();
  if (answer == QMessageBox::Discard)
    drafts_.forget();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileActions::save() {
  return document_.hasFile() ? saveTo(document_.path()) : saveAs();
}

bool FileActions::saveAs() {
  const QString path = QFileDialog::getSaveFileName(
      &window_, "Save as", document_.hasFile() ? document_.path() : document_.stem() + ".mlir");
  return !path.isEmpty() && saveTo(path);
}

bool FileActions::saveTo(const QString& path) {
  if (auto saved = document_.saveAs(path); !saved) {
    notices_.post("file", {Severity::Error,
                           sentence(saved.error().message) + " Your edits are still here.",
                           {{"Save as…", [this] { saveAs(); }}}});
    return false;
  }
  notices_.withdraw("file");
  settings::addRecentFile(document_.path());
  return true;
}

void FileActions::showDiskState() {
  if (std::exchange(shownDisk_, document_.disk()) == document_.disk())
    return;
  const auto reload = [this] {
    if (auto reloaded = document_.reload(); !reloaded)
      reportFailure("file", reloaded.error());
  };
  const auto overwrite = [this] { save(); };
  switch (document_.disk()) {
  case Document::Disk::InStep:
    return notices_.withdraw("disk");
  case Document::Disk::ChangedUnderEdits:
    return notices_.post(
        "disk",
        {Severity::Warning,
         document_.fileName() + " has changed on disk. Your edits are kept, and are what is shown.",
         {{"Load the file", reload}, {"Save my edits over it", overwrite}}});
  case Document::Disk::Unreadable:
    return notices_.post(
        "disk", {Severity::Warning,
                 document_.fileName() +
                     " has been removed, or can no longer be read. Its text is still here.",
                 {{"Save it", overwrite}}});
  }
}

void FileActions::askExport(bool isAll, ExportFormat format) {
  auto* dialog =
      new ExportDialog(&window_, document_.stem(), workbench_.plan(), workbench_.current(), isAll);
  dialog->choose(format);
  // The file may change on disk while the dialog is open. What it names is what is exported.
  connect(dialog, &QDialog::accepted, this, [this, dialog, session = workbench_.session()] {
    ExportOptions options = dialog->options();
    const auto warn = [this, isAlive = whileAlive_](const QString& warning) {
      if (isAlive())
        notices_.post("drawing", {Severity::Warning, warning});
    };
    notices_.withdraw("drawing");
    const GraphExport graphs{graph_.choices(), graph_.viewport().look(), workbench_.targetChoice(),
                             workbench_.limits(), warn};
    if (isGraph(options.format))
      options.drawGraph = graphDrawer(graphs);
    options.makeReport = reportMaker(graphs);
    startExport(dialog->isAll(), dialog->step(), options, dialog->path(), session);
  });
  dialog->open();
}

void FileActions::startExport(bool isAll, StepIndex step, const ExportOptions& options,
                              const QString& path, const std::shared_ptr<Session>& session) {
  const auto isCancelled = std::make_shared<bool>(false);
  const Wanted wanted = [isCancelled, isAlive = whileAlive_] { return isAlive() && !*isCancelled; };
  const auto cancel = [this, isCancelled] {
    *isCancelled = true;
    notices_.withdraw("export");
  };
  notices_.post("export", {Severity::Remark, "Exporting to " + path + "…", {{"Cancel", cancel}}});
  const auto report = [this, path](const auto& outcome, const QString& subject) {
    if (outcome)
      notices_.post("export", {Severity::Remark, QString("Exported %1 to %2").arg(subject, path)});
    else
      reportFailure("export", outcome.error());
  };
  const QString what =
      options.format == ExportFormat::Html ? "the report" : QString("step %1").arg(step.value);
  if (isAll)
    exportAllSteps(session, options, path, wanted, [report](const Result<int>& count) {
      report(count, counted(count ? *count : 0, "step"));
    });
  else
    exportStep(session, step, options, path, wanted,
               [report, what](const Result<>& written) { report(written, what); });
}

void FileActions::saveFindings() {
  Report report{workbench_.target()};
  for (const Problem& problem : workbench_.problems())
    if (problem.kind || (problem.step.value == 0 && problem.severity == Severity::Error))
      report.findings += {problem.kind.value_or(FindingKind::Other), problem.opName,
                          problem.subject, problem.message, problem.measure};
  const Source& source = document_.source();
  const CheckedFile file{document_.fileName(), source.isText() ? source.bytes : QByteArray()};
  askAndWrite("findings", "findings.sarif", QJsonDocument(sarifOf(report, file)).toJson());
}

void FileActions::askAndWrite(const QString& what, const QString& ending, const QByteArray& bytes) {
  const QString path =
      QFileDialog::getSaveFileName(&window_, "Save the " + what, document_.stem() + '-' + ending);
  if (path.isEmpty())
    return;
  if (auto written = writeFile(path, bytes); !written)
    return reportFailure("export", written.error());
  notices_.post("export", {Severity::Remark, "Saved the " + what + " to " + path});
}

QString FileActions::freePathBeside(const QString& kind) const {
  QString base = document_.stem();
  if (!QFileInfo(QFileInfo(base).path()).isWritable())
    base = QDir::home().filePath(QFileInfo(base).fileName());
  QString path = base + '-' + kind + ".mlir";
  for (int number = 2; QFileInfo::exists(path); ++number)
    path = base + '-' + kind + QString("-%1.mlir").arg(number);
  return path;
}

void FileActions::writeReproducer() {
  const QString path = freePathBeside("reproducer");
  passlens::writeReproducer(
      workbench_.passSession(), path, whileAlive_, [this, path](const Result<>& written) {
        if (!written)
          return reportFailure("export", written.error());
        const auto copy = [command = reproducerCommandOf(path, workbench_.session()->optTool())] {
          QApplication::clipboard()->setText(command);
        };
        notices_.post("export", {Severity::Remark,
                                 "Wrote a reproducer to " + path,
                                 {{"Copy its mlir-opt command", copy}}});
      });
}

} // namespace passlens
