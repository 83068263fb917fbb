#include "app/window/export_actions.h"

#include "app/window/export_dialog.h"
#include "core/client/export/folder_export.h"
#include "core/client/files/outputs.h"
#include "core/model/common/words.h"
#include "core/model/pipeline/opt_command.h"
#include "core/model/tosa/sarif.h"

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
  auto* dialog = new ExportDialog(&window_, document_.stem(), workbench_.timeline(), isAll);
  constexpr std::array backendFormats{ExportFormat::Llvm, ExportFormat::OptimizedLlvm,
                                      ExportFormat::Assembly};
  const std::optional<BackendStage> stage = workbench_.timeline().backendStage();
  dialog->choose(stage && !isAll ? backendFormats[static_cast<size_t>(*stage)] : format);
  // The file may change on disk while the dialog is open, so the dialog's own session is exported.
  connect(
      dialog, &QDialog::accepted, this, [this, dialog, session = workbench_.timeline().session()] {
        ExportOptions options = dialog->options();
        options.choices = graph_.choices();
        options.codegen = workbench_.settings().codegen();
        options.look = graph_.viewport().look();
        options.target = workbench_.targetCheck().choice();
        if (session == workbench_.passes().session())
          options.verdict = workbench_.results().verdictSoFar();
        options.warn = [this](const QString& warning) {
          notices_.post("drawing", {Severity::Warning, warning});
        };
        notices_.withdraw("drawing");
        if (auto apart = checkOutputs({dialog->path()}, workbench_.inputFiles()); !apart)
          return reportFailure(apart.error());

        Job& job = jobs_.idle();
        const auto cancel = [this, &job] {
          job.cancel();
          notices_.withdraw("export");
        };
        notices_.post(
            "export",
            {Severity::Remark, "Exporting to " + dialog->path() + "…", {{"Cancel", cancel}}});
        job.start(runExport(session, dialog->isAll() ? std::nullopt : std::optional(dialog->step()),
                            options, dialog->path()));
      });
  dialog->open();
}

Task<> ExportActions::runExport(std::shared_ptr<Session> session, std::optional<StepIndex> step,
                                ExportOptions options, QString path) {
  QString subject;
  if (step) {
    if (const Result<> written = co_await exportStep(session, *step, options, path); !written)
      co_return reportFailure(written.error());
    subject =
        options.format == ExportFormat::Html ? "the report" : QString("step %1").arg(step->value);
  } else {
    const Result<int> count =
        co_await exportAllSteps(session, options, path, workbench_.inputFiles());
    if (!count)
      co_return reportFailure(count.error());
    subject = counted(*count, "step");
  }
  notices_.post("export", {Severity::Remark, QString("Exported %1 to %2").arg(subject, path)});
}

void ExportActions::saveFindings() {
  const Timeline& passes = workbench_.passes();
  const Result<Report> report = reportOnBrokenStep(*passes.session(), passes.steps().first(),
                                                   workbench_.targetCheck().choice())
                                    .value_or(passes.report());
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
  jobs_.idle().start(passlens::writeReproducer(workbench_.passes().session(), path),
                     [this, path](const Result<>& written) {
                       if (!written)
                         return reportFailure(written.error());
                       const auto copy = [command = reproducerCommandOf(
                                              path, workbench_.timeline().session()->optTool())] {
                         QApplication::clipboard()->setText(command);
                       };
                       notices_.post("export", {Severity::Remark,
                                                "Wrote a reproducer to " + path,
                                                {{"Copy its mlir-opt command", copy}}});
                     });
}

} // namespace passlens
