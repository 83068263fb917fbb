#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "core/model/common/words.h"

namespace passlens::cli {
namespace {

struct RewritesRequest : Request {
  bool withFailed = false;
  bool summarises = false;
  int line = 0;
};

QJsonObject jsonOfRewrite(const Rewrite& rewrite) {
  const int line = rewrite.subject.source.line;
  return {{"index", rewrite.index > 0 ? rewrite.index : QJsonValue()},
          {"kind", nameOf(rewrite.kind)},
          {"pattern", rewrite.pattern},
          {"op", rewrite.opName.isEmpty() ? QJsonValue() : rewrite.opName},
          {"script", rewrite.script ? rewrite.script.file : QJsonValue()},
          {"script_line", rewrite.script ? rewrite.script.position.line : QJsonValue()},
          {"patterns", QJsonArray::fromStringList(rewrite.patterns)},
          {"line", line > 0 ? line : QJsonValue()},
          {"applied", rewrite.index > 0},
          {"reason", rewrite.reason.isEmpty() ? QJsonValue() : rewrite.reason}};
}

QJsonObject jsonOfInside(const RewriteList& list, const QList<Rewrite>& shown) {
  QJsonArray rewrites;
  for (const Rewrite& rewrite : shown)
    rewrites += jsonOfRewrite(rewrite);
  QJsonArray patterns;
  for (const PatternTally& tally : list.tallies)
    patterns += QJsonObject{{"pattern", tally.pattern},
                            {"tries", tally.tries},
                            {"successes", tally.successes},
                            {"ms", tally.milliseconds}};
  return {{"pass", list.pass.name}, {"rewrites", rewrites}, {"patterns", patterns}};
}

void printRewrites(const QList<Rewrite>& rewrites) {
  qsizetype opWidth = 2;
  for (const Rewrite& rewrite : rewrites)
    opWidth = std::max(opWidth, rewrite.opName.size());
  const auto row = [&](const QString& index, const QString& line, const QString& op) {
    return index.rightJustified(7) + line.rightJustified(7) + "  " + op.leftJustified(opWidth + 2);
  };
  Terminal out(stdout);
  out.write(row("rewrite", "line", "op") + "pattern", Style::Bold).endLine();
  for (const Rewrite& rewrite : rewrites) {
    const int line = rewrite.subject.source.line;
    const bool applied = rewrite.index > 0;
    out.write(row(applied ? QString::number(rewrite.index) : "-",
                  line > 0 ? QString::number(line) : "", rewrite.opName) +
                  (applied ? rewrite.pattern : rewrite.refusalText()),
              applied ? Style::Plain : Style::Faint);
    if (rewrite.script)
      out.write("  " + rewrite.script.title(), Style::Faint)
          .write(rewrite.reason.isEmpty() ? "" : "  failed: " + rewrite.reason, Style::Red);
    out.endLine();
  }
}

void printTallies(const QList<PatternTally>& tallies) {
  const auto row = [](const QString& tries, const QString& successes, const QString& time) {
    return tries.rightJustified(9) + successes.rightJustified(11) + time.rightJustified(10) + "  ";
  };
  Terminal out(stdout);
  out.write(row("tries", "successes", "time") + "pattern", Style::Bold).endLine();
  for (const PatternTally& tally : tallies)
    out.write(row(grouped(tally.tries), grouped(tally.successes), duration(tally.milliseconds)) +
              tally.pattern)
        .endLine();
}

int runRewrites(const RewritesRequest& request) {
  const QJsonObject nothing{{"rewrites", QJsonArray()}};
  const auto run = runToEnd(request);
  if (!run)
    return fail(request, run.error(), nothing);
  ProblemPrinter(*run, stderr).printMessagesOfSteps();
  const auto inside = enterLastStep(*run);
  if (!inside)
    return fail(request, inside.error(), nothing);
  const RewriteList list =
      inside->session ? inside->session->rewrites() : RewriteList{run->session->plan().last()};
  auto shown =
      request.withFailed && inside->session ? inside->ask(protocol::AskTries{}) : list.rewrites;
  if (!shown)
    return fail(request, shown.error(), nothing);
  shown->removeIf([&](const Rewrite& rewrite) {
    return request.line > 0 && rewrite.subject.source.line != request.line;
  });
  if (request.json)
    printJson(jsonOfInside(list, *shown));
  else if (list.tallies.isEmpty() && shown->isEmpty())
    Terminal(stdout).write(list.pass.name + " tried no pattern.").endLine();
  else if (request.summarises)
    printTallies(list.tallies);
  else
    printRewrites(*shown);
  return run->exitCode();
}

} // namespace

Action declareRewrites(CLI::App& command) {
  const auto request = std::make_shared<RewritesRequest>();
  request->declareAll(command);
  command.add_flag("--failed", request->withFailed,
                   "Add the patterns that were tried and did not apply");
  command.add_option("--line", request->line, "Only what came from a line of the file")
      ->type_name("N");
  command.add_flag("--summary", request->summarises,
                   "Count tries, successes and time for each pattern");
  return {[request] { return runRewrites(*request); }};
}

} // namespace passlens::cli
