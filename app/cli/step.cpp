#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "core/client/export/exporter.h"
#include "core/model/common/words.h"
#include "core/model/pipeline/opt_command.h"

namespace passlens::cli {
namespace {

struct StepRequest : Request {
  std::string reproducer;
};

void printTimeline(const Session& session) {
  qsizetype passWidth = 4;
  qsizetype stageWidth = 0;
  for (const PassSpec& pass : session.plan()) {
    passWidth = std::max(passWidth, pass.name.size());
    stageWidth = std::max(stageWidth, pass.stage.isEmpty() ? 0 : pass.stage.size() + 2);
  }
  const auto row = [&](const QStringList& cells) {
    return cells[0].rightJustified(4) + "  " + cells[1].leftJustified(stageWidth, ' ', true) +
           cells[2].leftJustified(passWidth) + cells[3].rightJustified(11) +
           cells[4].rightJustified(10) + cells[5].rightJustified(10) + "  ";
  };
  Terminal out(stdout);
  out.write(row({"step", "stage", "pass", "ops", "change", "time"}) + "status", Style::Bold)
      .endLine();
  for (const Step& step : session.steps()) {
    const int index = step.index.value;
    const PassSpec& pass = session.plan()[index];
    const bool opensStage = index > 0 && session.plan()[index - 1].stage != pass.stage;
    out.write(
        row({QString::number(index), opensStage ? pass.stage : "", pass.name,
             step.hasIr ? grouped(step.ops) : "",
             index > 0 ? changeTextOf(session.steps()[index - 1], step) : "", timeTextOf(step)}));
    out.write(statusTextOf(step), step.stopsRun()                 ? Style::Red
                                  : step.status == StepStatus::Ok ? Style::Green
                                                                  : Style::Yellow)
        .endLine();
  }
  std::fflush(stdout);
}

Result<> saveReproducer(const FinishedRun& run, const QString& path) {
  Terminal err(stderr);
  if (!run.last().stopsRun()) {
    err.write("No step stopped the run, so no reproducer was written.").endLine();
    return {};
  }
  auto written = waitFor(writeReproducer(run.session, path));
  if (written)
    err.write("Wrote a reproducer: " + reproducerCommandOf(path, run.session->optTool())).endLine();
  return written;
}

int runStep(const StepRequest& request) {
  const auto run = runToEnd(request);
  if (!run)
    return fail(request, run.error(), {{"steps", QJsonArray()}});
  if (!request.json) {
    printTimeline(*run->session);
    ProblemPrinter(*run, stderr).printMessagesOfSteps();
  }
  const QJsonObject document{{"steps", jsonOfSteps(*run->session)},
                             {"input", cli::jsonOf(run->session->inputInfo())}};
  if (!request.reproducer.empty())
    if (auto saved = saveReproducer(*run, QString::fromStdString(request.reproducer)); !saved)
      return fail(request, saved.error(), document);
  if (request.json)
    printJson(document);
  return run->exitCode();
}

} // namespace

Action declareStep(CLI::App& command) {
  const auto request = std::make_shared<StepRequest>();
  request->declareAll(command);
  Request::noteIn(request->filesWritten,
                  command.add_option(
                      "--reproducer", request->reproducer,
                      "Write the pass that stopped, and its input, for mlir-opt --run-reproducer"))
      ->type_name("OUT");
  return {[request] { return runStep(*request); }};
}

} // namespace passlens::cli
