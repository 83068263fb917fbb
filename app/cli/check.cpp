#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "core/client/analysis/target_check.h"
#include "core/model/common/words.h"
#include "core/model/tosa/sarif.h"

#include <QDir>

namespace passlens::cli {
namespace {

struct CheckRequest : Request {
  bool sarif = false;
};

Result<Report> reportOn(const FinishedRun& run) {
  const TargetChoice& choice = run.config().target;
  const auto broken = reportOnBrokenStep(*run.session, run.last(), choice);
  return broken ? *broken : run.ask(protocol::AskReport{run.last().index, choice});
}

/// Prints the causes of the findings, the commonest first.
void printCauses(const QList<Problem>& findings) {
  QList<ProblemGroup> groups = groupsByCause(findings);
  std::ranges::stable_sort(groups, std::greater(), &ProblemGroup::size);
  Terminal out(stdout);
  for (const ProblemGroup& group : groups) {
    out.write(grouped(group.size()).rightJustified(5) + "  ", Style::Bold);
    out.write(findings[group.first()].causeOrMessage()).endLine();
    if (const Fix fix = commonFixOf(group, findings); !fix.sentence.isEmpty())
      out.write("       " + fix.sentence, Style::Green).endLine();
  }
}

void printFindings(const FinishedRun& run, const Report& report) {
  ProblemPrinter printer(run, stdout);
  const QList<Problem> problems = problemsOf(report, run.last().index);
  for (const Problem& problem : problems)
    printer.print(problem);
  if (report.findings.size() > 1)
    printCauses(problems.first(report.findings.size()));
  const bool passes = report.findings.isEmpty();
  Terminal out(stdout);
  out.write(passes ? "No findings" : counted(report.findings.size(), "finding"),
            passes ? Style::Green : Style::Red);
  if (run.last().hasIr && !run.session->inputInfo().source.failsToParse)
    out.write(" for " + descriptionOf(report.target));
  out.write(".").endLine();
}

CheckedFile checkedFileOf(const Request& request, const Source& source) {
  const QFileInfo named(request.file == "-" ? "stdin" : QString::fromStdString(request.file));
  const QFileInfo file =
      request.workspace ? QFileInfo(named.dir(), request.workspace->config.fileName) : named;
  return {QDir::current().relativeFilePath(file.absoluteFilePath()),
          source.isText() && !file.isDir() ? source.bytes : QByteArray()};
}

int runCheckForSarif(const Request& request) {
  const auto run = runToEnd(request);
  const auto report = run ? reportOn(*run) : run.error();
  if (report || report.error().fault != Fault::Request)
    printJson(sarifOf(report, checkedFileOf(request, run ? run->source : Source())));
  if (!report)
    return fail(report.error());
  return report->findings.isEmpty() ? 0 : static_cast<int>(Fault::Ir);
}

int runCheck(const Request& request) {
  const QJsonObject nothing{{"findings", QJsonArray()}, {"notes", QJsonArray()}};
  const auto run = runToEnd(request);
  if (!run)
    return fail(request, run.error(), nothing);
  const auto report = reportOn(*run);
  if (!report)
    return fail(request, report.error(), nothing);
  const Target& target = report->target;
  if (request.json)
    printJson(
        {{"findings", jsonOf(report->findings)},
         {"notes", jsonOf(report->notes)},
         {"target", QJsonObject{{"version", target.version},
                                {"level", target.level},
                                {"profiles", QJsonArray::fromStringList(target.profiles)},
                                {"extensions", QJsonArray::fromStringList(target.extensions)}}}});
  else
    printFindings(*run, *report);
  return report->findings.isEmpty() ? 0 : static_cast<int>(Fault::Ir);
}

} // namespace

Action declareCheck(CLI::App& command) {
  const auto request = std::make_shared<CheckRequest>();
  request->at = "input";
  request->declareAll(command);
  command.add_flag("--sarif", request->sarif, "Write a SARIF 2.1.0 log, for code review tools")
      ->excludes("--json");
  return {[request] { return request->sarif ? runCheckForSarif(*request) : runCheck(*request); }};
}

} // namespace passlens::cli
