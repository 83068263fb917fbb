#include "app/cli/json.h"
#include "app/cli/run_request.h"
#include "app/cli/statistics.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/model/common/words.h"
#include "core/model/tensor/npy.h"

namespace passlens::cli {
namespace {

struct ExecuteRequest : RunRequest {
  std::vector<std::string> outputs;
  int probedLine = 0;
  bool showsStatistics = false;
  std::string against;
};

constexpr qint64 mostElementsPrinted = 24;
constexpr qint64 mostElementsInJson = 1024;

void printValue(const CapturedValue& value) {
  const Tensor& tensor = value.tensor;
  Terminal out(stdout);
  out.write(value.name, Style::Bold).write("  " + typeTextOf(tensor.shape, tensor.type));
  if (tensor.count() > mostElementsPrinted)
    out.write("  " + summaryOf(distributionOf(tensor)), Style::Faint);
  QStringList elements;
  for (qint64 index = 0; index < std::min(tensor.count(), mostElementsPrinted); ++index)
    elements += tensor.textAt(index);
  out.write("\n  " + elements.join(", ") + (tensor.count() > mostElementsPrinted ? ", ..." : ""))
      .endLine();
}

QJsonArray jsonOfValues(const QList<CapturedValue>& values) {
  QJsonArray array;
  for (const CapturedValue& value : values) {
    QJsonArray elements;
    for (qint64 index = 0; index < std::min(value.tensor.count(), mostElementsInJson); ++index)
      elements += jsonOfElement(value.tensor, index);
    array += QJsonObject{{"name", value.name},
                         {"type", value.tensor.type.name()},
                         {"shape", jsonOfShape(value.tensor.shape)},
                         {"values", elements}};
  }
  return array;
}

Result<> saveOutputs(const ExecuteRequest& request, const QList<CapturedValue>& outputs) {
  if (std::ssize(request.outputs) > outputs.size())
    return Error{QString("the function has %1, not %2")
                     .arg(counted(outputs.size(), "result"))
                     .arg(request.outputs.size())};
  for (qsizetype index = 0; const std::string& path : request.outputs)
    if (auto written = writeFile(QString::fromStdString(path), npyOf(outputs[index++].tensor));
        !written)
      return written;
  return {};
}

Result<Probes> probesOf(const ExecuteRequest& request, const FinishedRun& run) {
  Probes probes{.sweeps = request.showsStatistics};
  if (request.probedLine == 0)
    return probes;
  const auto listing = run.ask(protocol::AskListing{run.last().index});
  if (!listing)
    return listing.error();
  const ListedOp* op = listing->opAt(request.probedLine);
  if (!op || op->line != request.probedLine)
    return run.noOpOn(request.probedLine, true);
  return Probes{{op->id}};
}

/// Sweeps the step that `--against` names. Without one, the execution has no values.
Result<Execution> executeOther(const ExecuteRequest& request, const ReadyRun& ready) {
  if (request.against.empty())
    return Execution();
  const Session& session = *ready.run.session;
  const auto step = findStep(session.plan().first(session.steps().size()),
                             QString::fromStdString(request.against));
  if (!step)
    return step.error();
  const Execution other =
      waitFor(ready.executor->execute(ready.run.session, *step, ready.setup, {.sweeps = true}));
  return other.failure ? Result<Execution>(*other.failure) : other;
}

int runExecute(const ExecuteRequest& request) {
  QJsonObject document{{"results", QJsonArray()}};
  const auto ready = prepareToExecute(request);
  if (!ready)
    return fail(request, ready.error(), document);
  const FinishedRun& run = ready->run;
  const StepIndex step = run.last().index;
  if (run.last().stopsRun())
    return fail(request,
                {QString("step %1 stopped the run, so there is nothing to execute").arg(step.value),
                 static_cast<Fault>(run.exitCode())},
                document);
  const auto probes = probesOf(request, run);
  if (!probes)
    return fail(request, probes.error(), document);

  const auto other = executeOther(request, *ready);
  if (!other)
    return fail(request, other.error(), document);

  showProgress(QString("executing step %1").arg(step.value));
  Execution execution = waitFor(ready->executor->execute(run.session, step, ready->setup, *probes));
  const QList<TensorStatistics> tensors =
      request.showsStatistics ? statisticsOf(execution, *other) : QList<TensorStatistics>();
  if (request.showsStatistics)
    execution.probed.clear();
  showProgress({});
  printNotes(execution.notes);
  const bool ownsStandardOutput = !request.json && std::ranges::count(request.outputs, "-") == 0;
  Terminal(ownsStandardOutput ? stdout : stderr).write(execution.printed);
  document = {{"step", step.value},
              {"results", jsonOfValues(execution.outputs)},
              {"probes", jsonOfValues(execution.probed)},
              {"printed", execution.printed},
              {"notes", QJsonArray::fromStringList(execution.notes)},
              {"reference", execution.isInterpreted() ? "interpreter" : "jit"},
              {"ms", execution.milliseconds},
              {"line", execution.culprit.source ? execution.culprit.source.line : QJsonValue()}};
  if (request.showsStatistics)
    describe(document, tensors);
  if (ownsStandardOutput && request.showsStatistics)
    printStatistics(tensors);
  if (ownsStandardOutput)
    std::ranges::for_each(execution.probed + execution.outputs, printValue);
  if (execution.failure)
    return fail(request, *execution.failure, document);
  if (auto saved = saveOutputs(request, execution.outputs); !saved)
    return fail(saved.error());
  if (request.json)
    printJson(document);
  return 0;
}

} // namespace

Action declareRun(CLI::App& command) {
  const auto request = std::make_shared<ExecuteRequest>();
  request->declareWithInputs(command);
  Request::noteIn(
      request->filesWritten,
      command.add_option("--output", request->outputs, "One for each result to save, in order"))
      ->type_name("OUT.npy")
      ->allow_extra_args(false);
  CLI::Option* statistics =
      command.add_flag("--stats", request->showsStatistics,
                       "Show the range of every tensor, and the first that is not finite");
  command
      .add_option("--against", request->against,
                  "With --stats, show each tensor's error against an earlier step")
      ->type_name("STEP")
      ->needs(statistics);
  command
      .add_option("--probe", request->probedLine,
                  "Show the operands and results of the op on a line of the step's export")
      ->type_name("LINE")
      ->excludes(statistics);
  return {[request] { return runExecute(*request); }};
}

} // namespace passlens::cli
