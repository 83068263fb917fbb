#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/run_request.h"
#include "app/cli/subcommands.h"
#include "core/client/analysis/blame.h"
#include "core/client/analysis/bug_report.h"
#include "core/model/common/words.h"

namespace passlens::cli {
namespace {

struct ReduceRequest : RunRequest {
  std::string output;
  std::string report;
};

Result<Symptom> symptomOf(const FinishedRun& run, const RunSetup& setup) {
  if (const SourceTraits& source = run.session->inputInfo().source; source.bringsPasses)
    return Error{
        "the passes of a " + source.kind +
        " cannot be run on a smaller input; export step 0, and reduce that with --opt-tool"};
  if (run.last().stopsRun() && run.last().index.value == 0)
    return Error{"the input itself does not load, and a reduced file must be valid IR", Fault::Ir};
  if (const auto symptom = Symptom::of(*run.session, {}))
    return *symptom;
  Executor executor;
  Blame blame(run.session, executor, setup);
  const Verdict verdict = waitFor(blame.findWrongStep());
  if (const auto symptom = Symptom::of(*run.session, verdict))
    return *symptom;
  if (verdict.reason && verdict.reason->fault == Fault::Request &&
      (!setup.inputs.given.isEmpty() || !setup.test.isEmpty()))
    return *verdict.reason;
  return Error{"there is no fault to keep: every pass succeeds. " +
                   verdict.description(run.session->plan()),
               Fault::Ir};
}

int reportReduction(const ReduceRequest& request, const Reduction& smallest) {
  const QString path = QString::fromStdString(request.output);
  const auto inputs = writeReduction(smallest, path);
  if (!inputs)
    return fail(inputs.error());
  const QString report = bugReportOf(smallest);
  if (!request.report.empty())
    if (auto written = writeFile(QString::fromStdString(request.report), report.toUtf8()); !written)
      return fail(written.error());
  if (request.json)
    printJson({{"output", path},
               {"fault", smallest.symptom.description()},
               {"pass", smallest.symptom.plan[smallest.symptom.step.index.value].name},
               {"ops_before", smallest.opsAtFirst},
               {"ops", smallest.ops},
               {"trials", smallest.trials},
               {"inputs", QJsonArray::fromStringList(*inputs)},
               {"report", report}});
  Terminal(stderr)
      .write(QString("Wrote %1, with %2 of %3: %4.")
                 .arg(path, grouped(smallest.ops), counted(smallest.opsAtFirst, "op"),
                      smallest.symptom.description()) +
             (inputs->isEmpty() ? "" : " Its inputs are " + inputs->join(", ") + '.'))
      .endLine();
  return 0;
}

int runReduce(const ReduceRequest& request) {
  const QString path = QString::fromStdString(request.output);
  if (path == "-" && request.json)
    return fail({"the reduced file cannot share standard output with JSON; name a file with -o"});
  const auto setup = request.setup();
  if (!setup)
    return fail(setup.error());
  const auto run = runToEnd(request);
  const auto symptom = run ? symptomOf(*run, *setup) : run.error();
  if (!symptom)
    return fail(request, symptom.error());

  Reducer reducer(run->session, *symptom, *setup);
  // The smallest candidate so far is written at once, so that it survives an interruption.
  reducer.onShrunk = [&] {
    showProgress("down to " + counted(reducer.smallest().ops, "op"));
    return isStream(path) ? Result<>() : writeFile(path, reducer.smallest().text);
  };
  const Result<> outcome = waitFor(reducer.reduce());
  showProgress({});
  return outcome ? reportReduction(request, reducer.smallest()) : fail(request, outcome.error());
}

} // namespace

Action declareReduce(CLI::App& command) {
  const auto request = std::make_shared<ReduceRequest>();
  request->declareWithInputs(command);
  request->declareTolerance(command);
  request->declareTest(command);
  Request::noteIn(request->filesWritten,
                  command.add_option("-o,--output", request->output, "The reduced file"))
      ->type_name("OUT")
      ->required();
  Request::noteIn(request->filesWritten,
                  command.add_option("--report", request->report, "Write a bug report in Markdown"))
      ->type_name("OUT.md");
  return {[request] { return runReduce(*request); }};
}

} // namespace passlens::cli
