#include "app/cli/codegen.h"
#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/run_request.h"
#include "app/cli/subcommands.h"
#include "core/client/analysis/run_comparison.h"
#include "core/model/common/words.h"
#include "core/model/ir/narrowing.h"
#include "core/model/text/diff.h"
#include "core/model/text/page.h"

namespace passlens::cli {
namespace {

struct CompareRequest : RunRequest {
  std::optional<std::string> against;
  /// If there is a second file, it is B, and the first is A.
  std::string secondFile;
  std::string againstTool;
  bool skipsExecution = false;
  CodegenRequest codegen;
};

/// Returns the lines in which two listings differ, with context, marked as by `diff -u`.
QStringList markedLinesOf(const Both<Listing>& listings, Runs runs) {
  constexpr int context = 2;
  const std::vector<DiffRow> rows = diffPages(Page(listings.before), Page(listings.after), runs);
  const Both<std::vector<std::string_view>> lines{splitLines(viewOf(listings.before.text)),
                                                  splitLines(viewOf(listings.after.text))};
  const auto textOn = [&](Side side, int line) { return stringOf(lines[side][line - 1]); };
  QStringList marked;
  bool isInGap = true;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const bool isShown = isNearChange(rows, row - rows.begin(), context);
    if (std::exchange(isInGap, !isShown) && isShown)
      marked += "@@";
    // Equal lines may differ in the names of values. B's go with the added lines.
    if (isShown && row->kind == RowKind::Same)
      marked += ' ' + textOn(Side::After, row->after);
    else if (row->before > 0 && isShown)
      marked += '-' + textOn(Side::Before, row->before);
    if (row->kind != RowKind::Same && row->after > 0)
      marked += '+' + textOn(Side::After, row->after);
  }
  return marked;
}

Result<QStringList> firstDiffOf(const RunComparison& comparison) {
  const auto first = comparison.firstDifference();
  Both<Listing> listings;
  for (const Side side : bothSides) {
    if (!first || !comparison.stepOf(comparison.pairs[*first], side).hasIr)
      return QStringList();
    const auto listing = FinishedRun{.session = comparison.sessions[side]}.ask(
        protocol::AskListing{comparison.pairs[*first].steps[side]});
    if (!listing)
      return listing.error();
    const QString& scope = comparison.pairs[*first].scope;
    listings[side] =
        scope.isEmpty() ? *listing : narrowedTo(*listing, "::" + scope).value_or(*listing);
  }
  return markedLinesOf(listings, comparison.runs());
}

QList<OpTally> changedCountsOf(const RunComparison& comparison) {
  const Step& before = comparison.sessions.before->steps().last();
  const Step& after = comparison.sessions.after->steps().last();
  QList<OpTally> tallies = before.hasIr && after.hasIr ? tallyOps(before, after) : QList<OpTally>();
  tallies.removeIf([](const OpTally& tally) { return tally.change == 0; });
  return tallies;
}

QJsonValue jsonOfResults(const std::optional<ResultComparison>& results) {
  if (!results)
    return {};
  if (results->reason)
    return QJsonObject{{"verdict", "unknown"}, {"reason", results->reason->message}};
  QJsonObject object{{"verdict", results->mismatch ? "diverged" : "agree"},
                     {"inputs", results->inputs.description()},
                     {"speed", nameOf(results->speed())}};
  const Both<Timing> timings = results->timings.value_or(Both<Timing>());
  for (const Side side : bothSides) {
    const QString prefix = nameOf(side).toLower() + '_';
    describe(object, timings[side], prefix);
    if (timings[side].failure)
      object[prefix + "untimed"] = timings[side].failure->message;
  }
  if (results->mismatch) {
    object["result"] = results->mismatch->output ? *results->mismatch->output : QJsonValue();
    describe(object, *results->mismatch);
  }
  return object;
}

QJsonObject jsonOfComparison(const RunComparison& comparison, const QStringList& diff,
                             const std::optional<ResultComparison>& results, bool hasTwoFiles) {
  QJsonArray pairs;
  for (const StepPair& pair : comparison.pairs)
    pairs += QJsonObject{{"a", pair.hasPass.before ? pair.steps.before.value : QJsonValue()},
                         {"b", pair.hasPass.after ? pair.steps.after.value : QJsonValue()},
                         {"same", *pair.isSame}};
  QJsonArray counts;
  for (const OpTally& tally : changedCountsOf(comparison))
    counts +=
        QJsonObject{{"op", tally.name}, {"a", tally.count - tally.change}, {"b", tally.count}};
  const auto first = comparison.firstDifference();
  const auto jsonOfRun = [&](const Session& run) -> QJsonValue {
    if (!hasTwoFiles)
      return jsonOfSteps(run);
    return QJsonObject{{"steps", jsonOfSteps(run)}, {"input", cli::jsonOf(run.inputInfo())}};
  };
  return {{"a", jsonOfRun(*comparison.sessions.before)},
          {"b", jsonOfRun(*comparison.sessions.after)},
          {"pairs", pairs},
          {"first_difference", first ? *first : QJsonValue()},
          {"diff", QJsonArray::fromStringList(diff)},
          {"op_counts", counts},
          {"results", jsonOfResults(results)}};
}

void printPairs(const RunComparison& comparison) {
  Both<qsizetype> widths{1, 1};
  for (const Side side : bothSides)
    for (const PassSpec& pass : comparison.sessions[side]->plan())
      widths[side] = std::max(widths[side], pass.name.size());
  const auto half = [&](Side side, const QStringList& cells) {
    return cells.value(0).rightJustified(4) + "  " + cells.value(1).leftJustified(widths[side]) +
           cells.value(2).rightJustified(10) + cells.value(3).rightJustified(10) + "  ";
  };
  Terminal out(stdout);
  out.write(half(Side::Before, {"", "A", "ops", "time"}) +
                half(Side::After, {"", "B", "ops", "time"}) + "IR",
            Style::Bold)
      .endLine();
  for (const StepPair& pair : comparison.pairs) {
    for (const Side side : bothSides) {
      const Step& step = comparison.stepOf(pair, side);
      out.write(half(side, !pair.hasPass[side] ? QStringList()
                                               : QStringList{QString::number(step.index.value),
                                                             comparison.passOf(pair, side).name,
                                                             step.stopsRun() ? statusTextOf(step)
                                                                             : grouped(step.ops),
                                                             timeTextOf(step)}));
    }
    out.write(*pair.isSame ? "same" : "differs", *pair.isSame ? Style::Faint : Style::Yellow)
        .write(pair.scope.isEmpty() ? "" : "  " + pair.scope, Style::Faint)
        .endLine();
  }
}

void printComparison(const RunComparison& comparison, const QStringList& diff,
                     const std::optional<ResultComparison>& results) {
  constexpr qsizetype mostLines = 60;
  printPairs(comparison);
  Terminal out(stdout);
  if (!diff.isEmpty())
    out.write("\nThe first difference, from A to B:", Style::Bold).endLine();
  for (const QString& line : diff.mid(0, mostLines))
    out.write(line, line[0] == '+'   ? Style::Green
                    : line[0] == '-' ? Style::Red
                                     : Style::Faint)
        .endLine();
  if (diff.size() > mostLines)
    out.write(counted(diff.size() - mostLines, "more line") + "; --json has all.", Style::Faint)
        .endLine();
  const QList<OpTally> counts = changedCountsOf(comparison);
  if (!counts.isEmpty())
    out.write("\n       A       B  ops at the end", Style::Bold).endLine();
  for (const OpTally& tally : counts)
    out.write(grouped(tally.count - tally.change).rightJustified(8) +
              grouped(tally.count).rightJustified(8) + "  " + tally.name)
        .endLine();
  out.write('\n' + comparison.description()).endLine();
  if (!results)
    return;
  const QString description = results->description();
  out.write(description.section('\n', 0, 0), results->mismatch ? Style::Red
                                             : results->reason ? Style::Yellow
                                                               : Style::Green)
      .endLine();
  if (results->timings)
    out.write(description.section('\n', 1)).endLine();
}

/// Returns the request for one side. Two files get the same pipeline, unless --against is given.
Result<Request> requestFor(const CompareRequest& request, Side side) {
  Request own = request;
  if (side == Side::After && !request.secondFile.empty()) {
    own.file = request.secondFile;
    own.workspace.reset();
    if (auto taken = own.takeWorkspace(); !taken)
      return taken.error();
  }
  if (side == Side::Before && request.against) {
    own.pipeline = request.against;
    own.runLine = 0;
  }
  if (side == Side::Before && !request.againstTool.empty())
    own.loading.optTool = QString::fromStdString(request.againstTool);
  return own;
}

/// The baseline runs after B, so that neither run's times include the other's work.
Result<FinishedRun> runBaseline(const CompareRequest& request, const FinishedRun& after) {
  if (!request.secondFile.empty())
    return runToEnd(*requestFor(request, Side::Before));
  if (after.session->inputInfo().source.bringsPasses)
    return Error{"a log has its own passes; name a second log, or export a step to compare "
                 "pipelines on that"};
  const Result<Pipeline> pipeline = request.against ? pipelineGivenAs(*request.against)
                                    : request.againstTool.empty()
                                        ? request.workspace.value_or(Workspace()).baseline
                                        : after.config().pipeline;
  if (!pipeline)
    return pipeline.error();
  protocol::Run job = baselineRequestFor(*after.session, *pipeline);
  if (!request.againstTool.empty())
    job.config.loading.optTool = QString::fromStdString(request.againstTool);
  return FinishedRun{after.source, Session::start(job, request.limits)};
}

int runCompare(const CompareRequest& request) {
  const QJsonObject nothing{{"pairs", QJsonArray()}};
  const auto setup = request.setup();
  const auto own = setup ? requestFor(request, Side::After) : setup.error();
  const auto after = own ? runToEnd(*own) : own.error();
  const auto baseline = after ? runBaseline(request, *after) : after.error();
  if (!baseline)
    return fail(request, baseline.error(), nothing);
  const FinishedRun& before = *baseline;
  const auto comparison = waitFor(compareRuns({before.session, after->session}));
  const auto diff = comparison ? firstDiffOf(*comparison) : comparison.error();
  if (!diff)
    return fail(request, diff.error(), nothing);
  for (const FinishedRun* run : {&before, &*after})
    if (run->last().stopsRun() && (run == &before || run->last().index.value > 0))
      ProblemPrinter(*run, stderr).printMessagesOfSteps();

  int exitCode = std::max(before.exitCode(), after->exitCode());
  std::optional<ResultComparison> results;
  if (!request.skipsExecution && exitCode == 0) {
    results = waitFor(
        compareResults(comparison->sessions, *setup, request.codegen.over(request.workspace)));
    if (const auto refusal = results->timings ? results->timings->after.failure : std::nullopt;
        refusal && refusal->fault == Fault::Request)
      return fail(*refusal);
    // Two logs are often of a compiler whose IR cannot be executed here.
    const bool isOptional =
        !request.secondFile.empty() && request.entry.empty() && request.inputs.empty();
    if (results->reason && results->reason->fault == Fault::Request && !isOptional)
      return fail(*results->reason);
    exitCode = results->reason && !isOptional ? static_cast<int>(Fault::Engine)
               : results->mismatch            ? static_cast<int>(Fault::Ir)
                                              : 0;
  }
  request.json
      ? printJson(jsonOfComparison(*comparison, *diff, results, !request.secondFile.empty()))
      : printComparison(*comparison, *diff, results);
  return exitCode;
}

} // namespace

Action declareCompare(CLI::App& command) {
  const auto request = std::make_shared<CompareRequest>();
  request->declareWithInputs(command);
  request->declareTolerance(command);
  command
      .add_option("SECOND", request->secondFile,
                  "A second file or log, B, which FILE is compared with")
      ->type_name("");
  command
      .add_option("--against-tool", request->againstTool,
                  "Run A's passes with this program like mlir-opt")
      ->type_name("PATH");
  declareText(command, "--against", "P", request->against,
              "The baseline A, which --pipeline B is compared with (default: default)");
  request->codegen.declare(command);
  command.add_flag("--no-run", request->skipsExecution, "Compare the IR only, and execute nothing");
  return {[request] { return runCompare(*request); }};
}

} // namespace passlens::cli
