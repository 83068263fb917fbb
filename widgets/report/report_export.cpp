#include "widgets/report/report_export.h"

#include "core/client/files.h"
#include "core/client/layout_client.h"
#include "core/model/formats/other_formats.h"
#include "core/model/words.h"
#include "widgets/report/code_markup.h"
#include "widgets/report/report_limits.h"
#include "widgets/report/report_page.h"

#include <QDir>

namespace passlens {
namespace {

ReportContent outlineOf(const Session& session, StepIndex last, const Result<Report>& report) {
  const protocol::Run& request = session.request();
  ReportContent content{.fileName = QFileInfo(QDir::cleanPath(request.fileName)).fileName(),
                        .preset = request.pipeline.preset,
                        .mlirVersion = session.mlirVersion(),
                        .reading = session.reading(),
                        .notes = {session.reading().upgradeNote(), session.reading().dialectNote()},
                        .plan = session.plan(),
                        .steps = session.steps().mid(0, last.value + 1)};
  for (const Omission& omission : request.omissions)
    content.notes += "Switched off: " + omission.description() + '.';
  if (!request.options.optTool.isEmpty())
    content.notes += "The passes were run by " + request.options.optTool + '.';
  if (report)
    content.target = report->target;
  else if (content.steps.first().hasIr && content.reading.kind == InputKind::Parsed)
    content.notes += "The input could not be checked: " + report.error().message + '.';
  content.notes.removeAll("");

  if (const qsizetype excess = content.steps.size() - reportLimit::steps; excess > 0)
    content.steps.remove(1, excess);
  for (Step& step : content.steps) {
    // The window may have another target by now than the run had.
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

/// One report on its way: the findings, then for each IR its text and its graph, then the page.
/// Only two steps are held at a time, and all that takes long is done on other threads.
class ReportJob : public std::enable_shared_from_this<ReportJob> {
public:
  struct Order {
    GraphExport settings;
    std::shared_ptr<Session> session;
    StepIndex last;
    Wanted wanted;
    Reply<QByteArray> reply;
  };

  explicit ReportJob(Order order) : order_(std::move(order)) {}

  void start() {
    layouts_->warmUp();
    order_.session->ask(protocol::AskReport{{}, order_.settings.target}, order_.wanted,
                        then(&ReportJob::takeReport));
  }

private:
  struct Texts {
    PagePtr page;
    Markup ir;
    Markup diff;
  };

  /// What people look at first, the input and the end, gets more room than a step between.
  static constexpr qsizetype shareOfAnEnd = 3;

  /// A reply that keeps this alive.
  template <class Answer>
  std::function<void(const Answer&)> then(void (ReportJob::*take)(const Answer&)) {
    return [self = shared_from_this(), take](const Answer& answer) { (*self.*take)(answer); };
  }

  Panes& panes() { return content_.panes[current_]; }

  qsizetype shareOf(qsizetype place) const {
    const qsizetype count = content_.panes.size();
    return place == 0 || place == count - 1 ? std::max(shareOfAnEnd, count / 10) : 1;
  }

  QList<Problem> problemsShown() {
    QList<Problem> problems;
    for (auto step = content_.problems.lower_bound(panes().first);
         step != content_.problems.end() && step->first <= panes().last; ++step)
      problems += step->second;
    return problems;
  }

  void takeReport(const Result<Report>& report) {
    content_ = outlineOf(*order_.session, order_.last, report);
    for (qsizetype place = 0; place < content_.panes.size(); ++place)
      graphs_.shares = code_.shares += shareOf(place);
    content_.steps.first().hasIr ? askText() : showSource();
  }

  void showSource() {
    inBackground(
        order_.wanted,
        [source = order_.session->request().source, problems = problemsShown()] {
          return Texts{.ir = !Source{source}.isText()
                                 ? gap("The file is not text.")
                                 : sourceMarkup(viewOf(source), problems, reportLimit::onePane)};
        },
        then(&ReportJob::takeTexts));
  }

  void askText() {
    if (current_ > 0 && content_.panes[current_ - 1].last.next() != panes().first)
      before_.reset();
    order_.session->ask(protocol::AskListing{panes().first}, order_.wanted,
                        then(&ReportJob::takeListing));
  }

  void takeListing(const Result<Listing>& listing) {
    if (!listing)
      return takeTexts({.ir = lackOf("text", listing.error())});
    inBackground(
        order_.wanted,
        [source = *listing, before = before_, problems = problemsShown(),
         room = code_.offer(shareOf(current_))] {
          Texts texts{makeLarge<Page>(source)};
          if (before)
            texts.diff = diffMarkup(*before, *texts.page, room / 2);
          texts.ir = listingMarkup(*texts.page, problems, room - texts.diff.size());
          return texts;
        },
        then(&ReportJob::takeTexts));
  }

  void takeTexts(const Texts& texts) {
    before_ = texts.page;
    panes().ir = texts.ir;
    panes().diff = texts.diff;
    code_.spend(shareOf(current_), texts.ir.size() + texts.diff.size());
    order_.session->ask(protocol::AskGraph{panes().first}, order_.wanted,
                        then(&ReportJob::takeGraph));
  }

  void takeGraph(const Result<Graph>& graph) {
    if (!graph)
      return finishPanes(lackOf("graph", graph.error()));
    inBackground(
        order_.wanted,
        [whole = *graph, problems = problemsShown(), room = graphs_.offer(shareOf(current_))] {
          return GraphExcerpt(whole, problems, room);
        },
        then(&ReportJob::takeExcerpt));
  }

  void takeExcerpt(const GraphExcerpt& excerpt) {
    graph_ = excerpt.graph;
    if (excerpt.nodesLeftOut > 0)
      panes().graph = gap(counted(excerpt.nodesLeftOut, "node") + " left out, with their edges");
    if (graph_.nodes.isEmpty())
      return finishPanes({});
    layouts_->request({graph_, {.groupsBySource = order_.settings.choices.groupsBySource}},
                      order_.settings.limits, order_.wanted, then(&ReportJob::takeScene));
  }

  void takeScene(const Result<Scene>& scene) {
    if (!scene)
      return finishPanes(lackOf("graph", scene.error()));
    if (!scene->caveat.isEmpty())
      panes().graph += gap(scene->caveat + ", so the layout is a coarse one.");
    // One drawing serves several steps, and has the badges of them all.
    QList<Problem> problems = problemsShown();
    for (Problem& problem : problems)
      problem.step = panes().first;
    inBackground(
        order_.wanted,
        [laidOut = *scene, badges = badgesOf(problems, panes().first, graph_, *scene),
         colouring = order_.settings.look.colouring] {
          return drawForBothThemes(laidOut, badges, colouring);
        },
        then(&ReportJob::takeDrawing));
  }

  void takeDrawing(const DrawnGraph& drawn) {
    // A few nodes can have thousands of operands.
    if (drawn.svg.size() > 3 * graphs_.offer(shareOf(current_)))
      return finishPanes(gap("The graph is left out, since it is too large for the page."));
    content_.darkColours.insert(drawn.darkColours.begin(), drawn.darkColours.end());
    finishPanes(drawn.svg);
  }

  void finishPanes(const Markup& picture) {
    panes().graph += picture;
    graphs_.spend(shareOf(current_), panes().graph.size());
    if (++current_ < content_.panes.size())
      return askText();
    inBackground(
        order_.wanted, [content = std::move(content_)] { return pageOf(content); }, order_.reply);
  }

  Order order_;
  std::unique_ptr<LayoutClient, DeleteLater> layouts_{new LayoutClient};
  ReportContent content_;
  Budget code_{reportLimit::allCode};
  Budget graphs_{reportLimit::allGraphs};
  qsizetype current_ = 0;
  PagePtr before_;
  Graph graph_;
};

} // namespace

MakeReport reportMaker(const GraphExport& settings) {
  return [settings](const std::shared_ptr<Session>& session, StepIndex last, const Wanted& wanted,
                    const Reply<QByteArray>& reply) {
    if (session->steps().isEmpty())
      return reply(Error{"no step is over yet, so there is nothing to report"});
    std::make_shared<ReportJob>(ReportJob::Order{settings, session, last, wanted, reply})->start();
  };
}

} // namespace passlens
