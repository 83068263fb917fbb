#include "core/render/report/message_markup.h"

#include "core/model/common/words.h"
#include "core/render/report/code_markup.h"
#include "core/render/report/report_limits.h"

namespace passlens {
namespace {

Markup measureMarkup(const Measure& measure) {
  if (!measure.value)
    return {};
  // As in the window, each bar has the limit in its middle, and ends at twice the limit.
  const double ratio = static_cast<double>(*measure.value) / static_cast<double>(measure.maximum);
  return part("measure", {{"value", grouped(*measure.value)},
                          {"limit", measure.limit},
                          {"maximum", grouped(measure.maximum)},
                          {"excess", qRound(std::clamp((ratio - 1) * 40, 3.0, 40.0))}});
}

Markup problemMarkup(const Problem& problem) {
  const Position place = problem.subject.source;
  return part(
      "problem",
      {{"severity", nameOf(problem.severity)},
       {"icon",
        iconMarkup(problem.severity > Severity::Warning ? "info" : nameOf(problem.severity))},
       {"kind", problem.kind ? nameOf(*problem.kind) : nameOf(problem.severity)},
       {"place", place ? QString("%1:%2").arg(place.line).arg(place.column) : ""},
       {"text", headlineOf(problem)},
       {"measure", problem.measure ? measureMarkup(*problem.measure) : Markup()}});
}

Markup outputMarkup(const char* title, const QString& text, qsizetype room) {
  if (text.isEmpty())
    return {};
  // Escaping can make a text six times as long.
  qsizetype kept = std::min(text.size(), std::max<qsizetype>(room, 0));
  while (kept > 0 && text.left(kept).toHtmlEscaped().size() > room)
    kept = kept * 3 / 4;
  return part("output", {{"title", title},
                         {"text", text.left(kept)},
                         {"gap", kept < text.size()
                                     ? gap(counted(text.size() - kept, "character") + " left out")
                                     : Markup()}});
}

QString whereItDied(const Step& step) {
  QStringList lines;
  if (step.work)
    lines += QString(step.work->isUnderWay ? "In %1, on %2" : "The latest rewrite was %1, on %2")
                 .arg(step.work->pattern, step.work->opName);
  lines += step.numberedFrames(reportLimit::frames);
  if (const qsizetype rest = step.backtrace.size() - reportLimit::frames; rest > 0)
    lines += counted(rest, "frame") + " left out";
  return lines.join('\n');
}

} // namespace

Markup iconMarkup(const QString& name) {
  return Markup::ofSvg(resourceAt(":/icons/" + name + ".svg"));
}

bool hasMessages(const Step& step, const QList<Problem>& problems) {
  return !problems.isEmpty() || !step.printed.isEmpty();
}

Markup messagesMarkup(const Step& step, const QList<Problem>& problems, qsizetype room) {
  Markup markup;
  qsizetype shown = 0;
  const qsizetype roomForProblems = step.printed.isEmpty() ? room : room / 2;
  while (shown < problems.size() && markup.size() < roomForProblems)
    markup += problemMarkup(problems[shown++]);
  if (shown < problems.size())
    markup += gap(counted(problems.size() - shown, "more problem") + " left out");
  // Only a run's last step can have a backtrace, so it is shown however little room is left.
  markup += outputMarkup("Where it stopped", whereItDied(step), reportLimit::onePane);
  return markup += outputMarkup("Printed output", step.printed, room - markup.size());
}

} // namespace passlens
