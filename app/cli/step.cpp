#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "core/client/export/exporter.h"
#include "core/client/run/function_steps.h"
#include "core/model/common/words.h"
#include "core/model/pipeline/opt_command.h"
#include "core/model/run/pass_tree.h"

namespace passlens::cli {
namespace {

struct StepRequest : Request {
  std::string reproducer;
  std::string function;
  std::string order;
};

/// A step that is listed, with what it did to the module or to the chosen function.
struct StepRow {
  StepIndex step;
  StepEffect effect;
};

Result<QList<StepRow>> rowsOf(const StepRequest& request, const std::shared_ptr<Session>& session) {
  const QList<Step>& steps = session->steps();
  const QString name = QString::fromStdString(request.function);
  const QString function = name.isEmpty() || name.contains('@') ? name : '@' + name;
  QList<StepEffect> effects;
  for (const Step& step : steps)
    effects += function.isEmpty() ? effectOf(steps[std::max(step.index.value - 1, 0)], step)
                                  : waitFor(effectOnFunction(session, step.index, function));
  if (std::ranges::count(effects, -1, &StepEffect::ops) == effects.size())
    return Error{"no step has a function named " + function};
  QList<StepIndex> order;
  for (const Step& step : steps)
    order += step.index;
  if (!request.order.empty())
    order = rankSteps(steps, request.order == "time" ? StepOrder::ByTime : StepOrder::ByGrowth,
                      [&](StepIndex step) { return effects[step.value]; });
  QList<StepRow> rows;
  for (const StepIndex step : order)
    if (const StepEffect& effect = effects[step.value];
        function.isEmpty() || effect.changed ||
        (effect.ops >= 0 && (step.value == 0 || !effect.isKnown)))
      rows += {step, effect};
  return rows;
}

/// A pass that another ran is indented.
QString passTextOf(const Plan& plan, int index) {
  QString text = plan[index].name;
  for (auto outer = plan[index].parent; outer; outer = plan[*outer].parent)
    text.prepend("  ");
  return text;
}

void printTimeline(const Session& session, const QList<StepRow>& rows) {
  const Plan& plan = session.plan();
  qsizetype passWidth = 4;
  qsizetype stageWidth = 0;
  for (int index = 0; index < plan.size(); ++index) {
    passWidth = std::max(passWidth, passTextOf(plan, index).size());
    stageWidth =
        std::max(stageWidth, plan[index].stage.isEmpty() ? 0 : plan[index].stage.size() + 2);
  }
  const auto row = [&](const QStringList& cells) {
    return cells[0].rightJustified(4) + "  " + cells[1].leftJustified(stageWidth, ' ', true) +
           cells[2].leftJustified(passWidth) + cells[3].rightJustified(11) +
           cells[4].rightJustified(10) + cells[5].rightJustified(10) + "  ";
  };
  Terminal out(stdout);
  out.write(row({"step", "stage", "pass", "ops", "change", "time"}) + "status", Style::Bold)
      .endLine();
  QString stage;
  for (const auto& [index, effect] : rows) {
    const Step& step = session.steps()[index.value];
    const PassSpec& pass = plan[index.value];
    const bool opensStage = std::exchange(stage, pass.stage) != pass.stage;
    out.write(row({QString::number(index.value), opensStage ? pass.stage : "",
                   passTextOf(plan, index.value), step.hasIr ? grouped(effect.ops) : "",
                   index.value > 0 && step.hasIr ? effect.text() : "", timeTextOf(step)}));
    out.write(statusTextOf(step), step.stopsRun()                 ? Style::Red
                                  : step.status == StepStatus::Ok ? Style::Green
                                                                  : Style::Yellow);
    if (!pass.scope.isEmpty())
      out.write("  " + pass.scope, Style::Faint);
    if (!step.doubts.ir.isEmpty())
      out.write(step.doubts.isAlone     ? "  (alone)"
                : step.doubts.isPartial ? "  (partial)"
                                        : "  (in doubt)",
                Style::Yellow);
    out.endLine();
  }
  std::fflush(stdout);
}

/// Prints each doubt once, with the first step that it holds for.
void printDoubts(const Session& session) {
  QSet<QString> told;
  for (const Step& step : session.steps())
    if (const QString doubt = step.doubts.description();
        !doubt.isEmpty() && told.size() < 8 && !told.contains(doubt)) {
      told += doubt;
      printNotes({QString("Step %1: ").arg(step.index.value) + doubt});
    }
}

QJsonArray jsonOfRows(const StepRequest& request, const Session& session,
                      const QList<StepRow>& rows) {
  const QJsonArray all = jsonOfSteps(session);
  QJsonArray listed;
  for (const auto& [index, effect] : rows) {
    QJsonObject step = all[index.value].toObject();
    step["growth"] =
        effect.isKnown && session.steps()[index.value].hasIr ? effect.growth : QJsonValue();
    if (!request.function.empty())
      step["function_ops"] = effect.ops;
    listed += step;
  }
  return listed;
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
  const auto rows = rowsOf(request, run->session);
  if (!rows)
    return fail(rows.error());
  if (!request.json) {
    printTimeline(*run->session, *rows);
    printDoubts(*run->session);
    ProblemPrinter(*run, stderr).printMessagesOfSteps();
  }
  const QJsonObject document{
      {"steps", request.json ? jsonOfRows(request, *run->session, *rows) : QJsonArray()},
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
  command
      .add_option("--function", request->function, "List only the steps that changed this function")
      ->type_name("NAME");
  command
      .add_option("--sort", request->order,
                  "Put the steps that grew the IR most, or took longest, first")
      ->type_name("BY")
      ->check(CLI::IsMember({"growth", "time"}));
  Request::noteIn(request->filesWritten,
                  command.add_option(
                      "--reproducer", request->reproducer,
                      "Write the pass that stopped, and its input, for mlir-opt --run-reproducer"))
      ->type_name("OUT");
  return {[request] { return runStep(*request); }};
}

} // namespace passlens::cli
