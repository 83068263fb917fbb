#include "core/client/export/report_export.h"

#include "core/client/files/files.h"
#include "core/client/process/engine_jobs.h"
#include "core/model/common/words.h"
#include "core/model/formats/other_formats.h"
#include "core/render/report/code_markup.h"
#include "core/render/report/report_limits.h"
#include "core/render/report/report_page.h"

#include <QDir>

namespace passlens {
namespace {

ReportContent outlineOf(const Session& session, StepIndex last, const Result<Report>& report) {
  const RunConfig& config = session.config();
  ReportContent content{
      .fileName = QFileInfo(QDir::cleanPath(config.fileName)).fileName(),
      .preset = config.pipeline.preset,
      .mlirVersion = session.mlirVersion(),
      .inputInfo = session.inputInfo(),
      .notes = {session.inputInfo().upgradeNote(), session.inputInfo().dialectNote()},
      .plan = session.plan(),
      .steps = session.steps().mid(0, last.value + 1)};
  for (const DisabledPattern& disabled : config.disabledPatterns)
    content.notes += "Switched off: " + disabled.description() + '.';
  if (!config.loading.optTool.isEmpty())
    content.notes += "The passes were run by " + config.loading.optTool + '.';
  if (report)
    content.target = report->target;
  else if (content.steps.first().hasIr && content.inputInfo.source.parsesSteps)
    content.notes += "The input could not be checked: " + report.error().message + '.';
  content.notes.removeAll("");

  if (const qsizetype excess = content.steps.size() - reportLimit::steps; excess > 0)
    content.steps.remove(1, excess);
  for (Step& step : content.steps) {
    // The target may have changed since the run.
    if (report)
      step.replaceReport(*report);
    if (content.panes.isEmpty() || content.panes.last().last.next() != step.index ||
        (step.hasIr && step.changed))
      content.panes += {step.index};
    content.panes.last().last = step.index;
  }
  for (const Problem& problem : problemsOf(content.steps, report ? *report : Report()))
    content.problems[problem.step] += problem;
  return content;
}

Markup lackOf(const QString& what, const Error& error) {
  return gap("There is no " + what + ": " + error.message + '.');
}

/// Fills in a report's panes one after the other. Only two steps are held at a time, and all that
/// takes long is done on other threads.
class ReportWriter {
public:
  ReportWriter(Session& session, const ExportOptions& options, EngineWorker& layouts,
               ReportContent content)
      : session_(session), options_(options), layouts_(layouts), content_(std::move(content)) {
    content_.verdict = options.verdict;
    for (qsizetype place = 0; place < content_.panes.size(); ++place)
      graphs_.shares = code_.shares += shareOf(place);
  }

  Task<QByteArray> write() {
    PagePtr before;
    for (qsizetype place = 0; place < content_.panes.size(); ++place) {
      Panes& panes = content_.panes[place];
      const qsizetype share = shareOf(place);
      if (place > 0 && content_.panes[place - 1].last.next() != panes.first)
        before.reset();
      const Texts texts = co_await textsOf(panes, before, code_.offer(share));
      before = texts.page;
      panes.ir = texts.ir;
      panes.diff = texts.diff;
      code_.spend(share, texts.ir.size() + texts.diff.size());
      panes.graph = co_await graphOf(panes, graphs_.offer(share));
      graphs_.spend(share, panes.graph.size());
    }
    co_return co_await inBackground([content = std::move(content_)] { return pageOf(content); });
  }

private:
  struct Texts {
    PagePtr page;
    Markup ir;
    Markup diff;
  };

  /// The first, the last and a wrong step get more room than the others, since people look at them
  /// first.
  qsizetype shareOf(qsizetype place) const {
    const qsizetype count = content_.panes.size();
    const Step* wrong = content_.wrongStep();
    return place == 0 || place == count - 1 ||
                   (wrong && wrong->index == content_.panes[place].first)
               ? std::max<qsizetype>(3, count / 10)
               : 1;
  }

  QList<Problem> problemsIn(const Panes& panes) const {
    QList<Problem> problems;
    for (auto step = content_.problems.lower_bound(panes.first);
         step != content_.problems.end() && step->first <= panes.last; ++step)
      problems += step->second;
    return problems;
  }

  Task<Texts> textsOf(const Panes& panes, PagePtr before, qsizetype room) {
    const QList<Problem> problems = problemsIn(panes);
    if (!content_.steps.first().hasIr)
      co_return co_await inBackground([source = session_.config().source, problems] {
        return Texts{.ir = !Source{source}.isText()
                               ? gap("The file is not text.")
                               : sourceMarkup(viewOf(source), problems, reportLimit::onePane)};
      });
    const auto listing = co_await session_.ask(protocol::AskListing{panes.first});
    if (!listing)
      co_return Texts{.ir = lackOf("text", listing.error())};
    co_return co_await inBackground([source = *listing, before, problems, room] {
      Texts texts{makeLarge<Page>(source)};
      if (before)
        texts.diff = diffMarkup(*before, *texts.page, room / 2);
      texts.ir = listingMarkup(*texts.page, problems, room - texts.diff.size());
      return texts;
    });
  }

  Task<Markup> graphOf(const Panes& panes, qsizetype room) {
    const auto graph = co_await session_.ask(protocol::AskGraph{panes.first});
    if (!graph)
      co_return lackOf("graph", graph.error());
    QList<Problem> problems = problemsIn(panes);
    const GraphExcerpt excerpt = co_await inBackground(
        [whole = *graph, problems, room] { return GraphExcerpt(whole, problems, room); });
    Markup markup;
    if (excerpt.nodesLeftOut > 0)
      markup = gap(counted(excerpt.nodesLeftOut, "node") + " left out, with their edges");
    if (excerpt.graph.nodes.isEmpty())
      co_return markup;

    const auto scene = co_await layOut(
        layouts_, {excerpt.graph, {.groupsBySource = options_.choices.groupsBySource}},
        session_.limits());
    if (!scene)
      co_return markup += lackOf("graph", scene.error());
    if (!scene->caveat.isEmpty())
      markup += gap(scene->caveat + ", so the layout is a coarse one.");
    // One drawing serves several steps, and has the badges of them all.
    for (Problem& problem : problems)
      problem.step = panes.first;
    const DrawnGraph drawn = co_await inBackground(
        [laidOut = *scene, badges = badgesOf(problems, panes.first, excerpt.graph, *scene),
         colouring = options_.look.colouring] {
          return drawForBothThemes(laidOut, badges, colouring);
        });
    // A few nodes can have thousands of operands.
    if (drawn.svg.size() > 3 * room)
      co_return markup += gap("The graph is left out, since it is too large for the page.");
    content_.darkColours.insert(drawn.darkColours.begin(), drawn.darkColours.end());
    co_return markup += drawn.svg;
  }

  Session& session_;
  const ExportOptions& options_;
  EngineWorker& layouts_;
  ReportContent content_;
  Budget code_{reportLimit::allCode};
  Budget graphs_{reportLimit::allGraphs};
};

} // namespace

Task<Result<QByteArray>> exportReport(std::shared_ptr<Session> session, StepIndex last,
                                      ExportOptions options, EngineWorker& layouts) {
  if (session->steps().isEmpty())
    co_return Error{"no step is over yet, so there is nothing to report"};
  layouts.warmUp(session->limits());
  const auto report = co_await session->ask(protocol::AskReport{{}, options.target});
  ReportWriter writer(*session, options, layouts, outlineOf(*session, last, report));
  co_return co_await writer.write();
}

} // namespace passlens
