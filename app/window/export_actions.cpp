#include "app/window/export_actions.h"

#include "app/window/export_dialog.h"
#include "core/client/folder_export.h"
#include "core/client/outputs.h"
#include "core/model/opt_command.h"
#include "core/model/sarif.h"
#include "core/model/words.h"
#include "widgets/report/report_export.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QJsonDocument>

namespace passlens {

ExportActions::ExportActions(QWidget& window, Workbench& workbench, NoticeBar& notices,
                             const GraphView& graph)
    : window_(window), workbench_(workbench), document_(workbench.document()), notices_(notices),
      graph_(graph) {
  connect(&document_, &Document::opened, this, [this] { notices_.withdraw("export"); });
}

void ExportActions::reportFailure(const Error& error) {
  notices_.post("export", noticeOf(error));
}

void ExportActions::askExport(bool isAll, ExportFormat format) {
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

void ExportActions::startExport(bool isAll, StepIndex step, const ExportOptions& options,
                                const QString& path, const std::shared_ptr<Session>& session) {
  if (auto apart = checkOutputs({path}, workbench_.inputFiles()); !apart)
    return reportFailure(apart.error());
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
      reportFailure(outcome.error());
  };
  const QString what =
      options.format == ExportFormat::Html ? "the report" : QString("step %1").arg(step.value);
  if (isAll)
    exportAllSteps(
        session, options, path, workbench_.inputFiles(), wanted,
        [report](const Result<int>& count) { report(count, counted(count ? *count : 0, "step")); });
  else
    exportStep(session, step, options, path, wanted,
               [report, what](const Result<>& written) { report(written, what); });
}

void ExportActions::saveFindings() {
  const Step input = workbench_.passSteps().value(0);
  Result<Report> report = workbench_.report();
  if (input.killedEngine())
    report = Error{input.cause};
  else if (!input.hasIr || workbench_.reading().kind == InputKind::Foreign)
    report = Report{workbench_.target(), errorsOf(input)};
  const Source& source = document_.source();
  const CheckedFile file{document_.fileName(), source.isText() ? source.bytes : QByteArray()};
  askAndWrite("findings", "findings.sarif", QJsonDocument(sarifOf(report, file)).toJson());
}

void ExportActions::askAndWrite(const QString& what, const QString& ending,
                                const QByteArray& bytes) {
  const QString path =
      QFileDialog::getSaveFileName(&window_, "Save the " + what, document_.stem() + '-' + ending);
  if (path.isEmpty())
    return;
  if (auto apart = checkOutputs({path}, workbench_.inputFiles()); !apart)
    return reportFailure(apart.error());
  if (auto written = writeFile(path, bytes); !written)
    return reportFailure(written.error());
  notices_.post("export", {Severity::Remark, "Saved the " + what + " to " + path});
}

QString ExportActions::freePathBeside(const QString& kind) const {
  QString base = document_.stem();
  if (!QFileInfo(QFileInfo(base).path()).isWritable())
    base = QDir::home().filePath(QFileInfo(base).fileName());
  return freePath(base + '-' + kind, ".mlir");
}

void ExportActions::writeReproducer() {
  const QString path = freePathBeside("reproducer");
  passlens::writeReproducer(
      workbench_.passSession(), path, whileAlive_, [this, path](const Result<>& written) {
        if (!written)
          return reportFailure(written.error());
        const auto copy = [command = reproducerCommandOf(path, workbench_.session()->optTool())] {
          QApplication::clipboard()->setText(command);
        };
        notices_.post("export", {Severity::Remark,
                                 "Wrote a reproducer to " + path,
                                 {{"Copy its mlir-opt command", copy}}});
      });
}

} // namespace passlens
