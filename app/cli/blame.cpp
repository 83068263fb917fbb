#include "core/client/analysis/blame.h"

#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/run_request.h"
#include "app/cli/subcommands.h"
#include "core/client/export/exporter.h"

namespace passlens::cli {
namespace {

QJsonObject jsonOfVerdict(const Verdict& verdict, const Plan& plan,
                          const std::map<StepIndex, Judgement>& judgements) {
  const auto nameOf = [](Agreement agreement) {
    return std::array{"agree", "diverged", "unknown"}[static_cast<size_t>(agreement)];
  };
  QJsonArray tried;
  for (const auto& [step, judgement] : judgements)
    tried += QJsonObject{{"index", step.value}, {"verdict", nameOf(judgement.agreement)}};
  QJsonObject document{
      {"verdict", nameOf(verdict.agreement)},
      {"inputs", verdict.test.isEmpty() ? verdict.inputs.description() : QJsonValue()},
      {"entry", verdict.entry},
      {"entries", QJsonArray::fromStringList(verdict.entries)},
      {"compared", verdict.compared},
      {"reference", !verdict.test.isEmpty()       ? "test"
                    : verdict.jitReason.isEmpty() ? "interpreter"
                                                  : "jit"},
      {"tolerance", verdict.tolerance.isEmpty() ? QJsonValue() : verdict.tolerance},
      {"tried", tried},
      {"notes", QJsonArray::fromStringList(verdict.notes)}};
  if (verdict.agreement == Agreement::Agrees)
    return document;
  document["step"] = verdict.step.value;
  const bool hidesPass = !verdict.passDoubt.isEmpty();
  if (hidesPass)
    document["reason"] = verdict.passDoubt;
  document["pass"] = (verdict.mismatch && verdict.step.value == 0) || hidesPass
                         ? QJsonValue()
                         : plan.value(verdict.step.value).name;
  document["line"] = verdict.culprit.source ? verdict.culprit.source.line : QJsonValue();
  if (verdict.reason)
    document["reason"] = verdict.reason->message;
  if (verdict.mismatch) {
    document["op"] = verdict.culpritName.isEmpty() ? QJsonValue() : verdict.culpritName;
    document["pattern"] = verdict.rewrite ? verdict.rewrite->pattern : QJsonValue();
    document["rewrite"] = verdict.rewrite ? verdict.rewrite->index : QJsonValue();
    const FilePlace script = verdict.rewrite.value_or(Rewrite()).script;
    document["script_line"] = script ? script.position.line : QJsonValue();
    document["result"] = verdict.mismatch->output ? *verdict.mismatch->output : QJsonValue();
    describe(document, *verdict.mismatch);
  }
  if (QJsonObject value; verdict.firstWrongValue) {
    describe(value, *verdict.firstWrongValue);
    document["first_wrong_value"] = value;
  }
  return document;
}

void printVerdict(const Verdict& verdict, const FinishedRun& run) {
  Terminal out(stdout);
  const Style style =
      std::array{Style::Green, Style::Red, Style::Yellow}[static_cast<size_t>(verdict.agreement)];
  out.write(verdict.description(run.session->plan()).replace(". On ", ".\nOn "), style).endLine();
  if (!verdict.tolerance.isEmpty())
    out.write("Held to " + verdict.tolerance + '.', Style::Faint).endLine();
  if (verdict.mismatch && verdict.culprit.source)
    ProblemPrinter(run, stdout)
        .print({verdict.step, Severity::Note, verdict.culprit, verdict.culpritName,
                verdict.firstWrongValue
                    ? "in the first wrong value, " + verdict.firstWrongValue->description()
                    : "the wrong result comes from here"});
}

struct BlameRequest : RunRequest {
  std::string report;
};

int runBlame(const BlameRequest& request) {
  const auto ready = prepareToExecute(request);
  if (!ready)
    return fail(request, ready.error(),
                {{"verdict", "unknown"}, {"step", 0}, {"reason", ready.error().message}});
  const FinishedRun& run = ready->run;
  if (const Step& input = run.session->steps().first(); input.stopsRun()) {
    const QString reason = input.killedEngine() ? input.cause : "the input is not valid IR";
    return fail(request, {reason, static_cast<Fault>(run.exitCode())},
                {{"verdict", "unknown"}, {"step", 0}, {"reason", reason}});
  }

  QObject::connect(ready->executor.get(), &Executor::started, [](StepIndex step) {
    showProgress(QString("executing step %1").arg(step.value));
  });
  Blame blame(run.session, *ready->executor, ready->setup);
  const Verdict verdict = waitFor(blame.findWrongStep());
  showProgress({});
  if (verdict.reason && verdict.reason->fault == Fault::Request)
    return fail(*verdict.reason);
  if (!request.report.empty())
    if (const auto written = waitFor(exportStep(
            run.session, run.last().index,
            {.format = ExportFormat::Html, .target = run.config().target, .verdict = verdict},
            QString::fromStdString(request.report)));
        !written)
      return fail(request, written.error());
  printNotes(verdict.notes);
  if (request.json)
    printJson(jsonOfVerdict(verdict, run.session->plan(), blame.evidence().judgements));
  else
    printVerdict(verdict, run);
  return verdict.agreement == Agreement::Agrees
             ? 0
             : static_cast<int>(verdict.mismatch ? Fault::Ir : Fault::Engine);
}

} // namespace

Action declareBlame(CLI::App& command) {
  const auto request = std::make_shared<BlameRequest>();
  request->declareWithInputs(command);
  request->declareTolerance(command);
  request->declareTest(command);
  Request::noteIn(request->filesRead,
                  command.add_option("--expect", request->expected,
                                     "What step 0 should give: a .npy for each result, or a .npz"))
      ->type_name("OUT.npy")
      ->allow_extra_args(false);
  Request::noteIn(
      request->filesWritten,
      command.add_option("--report", request->report, "Write the run with its verdict as a page"))
      ->type_name("OUT.html");
  return {[request] { return runBlame(*request); }};
}

} // namespace passlens::cli
