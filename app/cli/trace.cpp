#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "core/model/common/words.h"
#include "core/model/text/page.h"

#include <unordered_set>

namespace passlens::cli {
namespace {

struct TraceRequest : Request {
  int line = 0;
  bool isBack = false;
};

struct TracedOp {
  QString name;
  int line;
  QString text;
};

QString excerptOf(const std::vector<std::string_view>& lines, int line) {
  return line < 1 || line > std::ssize(lines)
             ? ""
             : stringOf(lines[line - 1].substr(0, 400)).trimmed().left(120);
}

struct Trace {
  QList<TracedOp> ops;
  /// The first step in which the log does not show what became of one of the ops.
  std::optional<StepIndex> lost;
};

Result<Trace> traceOf(const TraceRequest& request, const FinishedRun& run) {
  const StepIndex step = run.last().index;
  const auto listing = run.ask(protocol::AskListing{step});
  if (!listing)
    return listing.error();
  Pick pick = request.isBack ? Pick{step} : Pick{.source = {request.line, 0}};
  for (const ListedOp& op : listing->ops)
    if (request.isBack && op.line == request.line)
      pick.ops += op.id;
  const auto history = run.ask(protocol::AskHistory{step, pick});
  if (!history)
    return history.error();
  if ((request.isBack && pick.ops.isEmpty()) || history->relatives.isEmpty())
    return run.noOpOn(request.line, request.isBack);

  QList<TracedOp> traced;
  if (request.isBack) {
    const auto lines = splitLines(run.source.isText() ? viewOf(run.source.bytes) : "");
    for (const Relative& relative : history->relatives)
      if (relative.first.value == 0)
        traced += {relative.name, relative.source.line, excerptOf(lines, relative.source.line)};
    return Trace{traced};
  }
  const QList<OpId> ops = history->opsAt(step);
  const std::unordered_set<OpId> derived(ops.begin(), ops.end());
  const auto lines = splitLines(viewOf(listing->text));
  for (const ListedOp& op : listing->ops)
    if (derived.contains(op.id))
      traced += {op.name, op.line, excerptOf(lines, op.line)};
  return Trace{traced, history->lostBy(step)};
}

void printTrace(const TraceRequest& request, const FinishedRun& run, const Trace& trace) {
  const QList<TracedOp>& ops = trace.ops;
  const QString step = QString("step %1 (%2)")
                           .arg(run.last().index.value)
                           .arg(run.session->plan()[run.last().index.value].name);
  const QString heading = request.isBack
                              ? QString("Line %1 of %2 came from %3 of %4")
                                    .arg(QString::number(request.line), step,
                                         counted(ops.size(), "op"), run.config().fileName)
                              : QString("Line %1 of %2 became %3 in %4")
                                    .arg(QString::number(request.line), run.config().fileName,
                                         counted(ops.size(), "op"), step);
  Terminal out(stdout);
  if (!trace.lost || !ops.isEmpty())
    out.write(heading + (ops.isEmpty() ? '.' : ':'), Style::Bold).endLine();
  for (const TracedOp& op : ops)
    out.write(QString::number(op.line).rightJustified(5) + " | ", Style::Faint)
        .write(op.text.isEmpty() ? op.name : op.text)
        .endLine();
  if (trace.lost)
    out.write(QString("%1 was lost at step %2 (%3): the text does not show what became of it.")
                  .arg(ops.isEmpty() ? "The op" : "Part of it", QString::number(trace.lost->value),
                       run.session->plan()[trace.lost->value].name),
              Style::Yellow)
        .endLine();
}

int runTrace(const TraceRequest& request) {
  const QJsonObject nothing{{"ops", QJsonArray()}};
  const auto run = runToEnd(request);
  if (!run)
    return fail(request, run.error(), nothing);
  ProblemPrinter(*run, stderr).printMessagesOfSteps();
  if (!run->last().hasIr)
    return fail(request,
                {QString("step %1 has no IR to trace").arg(run->last().index.value),
                 static_cast<Fault>(run->exitCode())},
                nothing);
  const auto trace = traceOf(request, *run);
  if (!trace)
    return fail(request, trace.error(), nothing);
  QJsonArray array;
  for (const TracedOp& op : trace->ops)
    array += QJsonObject{{"name", op.name}, {"line", op.line > 0 ? op.line : QJsonValue()}};
  if (request.json)
    printJson({{"step", run->last().index.value},
               {"ops", array},
               {"lost_at", trace->lost ? trace->lost->value : QJsonValue()}});
  else
    printTrace(request, *run, *trace);
  return run->exitCode();
}

} // namespace

Action declareTrace(CLI::App& command) {
  const auto request = std::make_shared<TraceRequest>();
  request->declareAll(command);
  command
      .add_option("--line", request->line, "A line of the file; with --back, of the step's export")
      ->required()
      ->type_name("N")
      ->check(CLI::Range(1, INT_MAX).description(""));
  command.add_flag("--back", request->isBack, "Find what the op came from");
  return {[request] { return runTrace(*request); }};
}

} // namespace passlens::cli
