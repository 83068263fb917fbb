#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/client/run/visits.h"

#include <QClipboard>
#include <QGuiApplication>

namespace passlens {
namespace {

/// Returns what goes to the next (+1) or previous (-1) row of the timeline, or null at its end.
std::function<void()> moveFor(Timeline& timeline, int direction) {
  const auto toStep = [&timeline](StepIndex step) {
    return [&timeline, step] { timeline.goTo(step); };
  };
  const std::optional<BackendStage> stage = timeline.backendStage();
  if (const auto step = timeline.shownBeside(timeline.current(), direction); step && !stage)
    return toStep(*step);
  const int next = (stage ? static_cast<int>(*stage) : -1) + direction;
  if (next == -1)
    return toStep(timeline.current());
  const bool isWhole = timeline.hasBackend() && !timeline.isRunning() &&
                       !timeline.steps().isEmpty() && !timeline.steps().last().stopsRun();
  if (next < 0 || next >= std::ssize(backendStages) || (!stage && !isWhole))
    return nullptr;
  return [&timeline, next] { timeline.goToBackend(backendStages[next]); };
}

void declareProblemAndChangeCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  const auto hasProblems = [&] { return !bench.timeline().problems().isEmpty(); };
  const auto showsDiff = [&] { return views.frontDiff() != nullptr; };
  commands.add("&Go", {
                          {"next-problem", "Next p&roblem", "F8",
                           [&] { bench.timeline().showProblemBeside(1); }, hasProblems},
                          {"previous-problem", "Previous pro&blem", "Shift+F8",
                           [&] { bench.timeline().showProblemBeside(-1); }, hasProblems},
                          {"copy-problem", "Cop&y the problem", "Ctrl+K, Shift+P",
                           [&] {
                             const Timeline& timeline = bench.timeline();
                             const Problem& problem = timeline.problems()[timeline.shownProblem()];
                             const FilePlace& other = problem.elsewhere;
                             const Position place = other ? other.position : problem.subject.source;
                             QGuiApplication::clipboard()->setText(
                                 (place ? (other ? other.file : bench.document().fileName()) +
                                              QString(":%1:%2: ").arg(place.line).arg(place.column)
                                        : "") +
                                 problem.message);
                           },
                           [&] { return bench.timeline().shownProblem() >= 0; }},
                          {"notice", "The buttons of the latest notice", "Alt+N",
                           [&] { window.notices().focusLatest(); }},
                          {"next-change", "Next &change in the diff", "F7",
                           [&] { views.frontDiff()->goToChange(1); }, showsDiff},
                          {"previous-change", "Previous change in the &diff", "Shift+F7",
                           [&] { views.frontDiff()->goToChange(-1); }, showsDiff},
                      });
}

void declareRankingCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  const auto ranking = [&](const char* id, const char* title, const char* keys, StepOrder order) {
    return Command{id,
                   title,
                   keys,
                   [&views, order] {
                     views.timeline->setOrder(views.timeline->order() == order ? StepOrder::AsRun
                                                                               : order);
                   },
                   [&window, &bench, order] {
                     return window.whenOpen()() &&
                            (order != StepOrder::ByTime || !bench.passes().source().isLog());
                   },
                   nullptr,
                   [&views, order] { return views.timeline->order() == order; }};
  };
  commands.add(
      "&Go",
      {
          {"function", "Only one f&unction…", "Ctrl+Shift+J",
           [&] {
             views.reveal(views.function);
             views.function->showPopup();
           },
           window.whenOpen()},
          ranking("rank-growth", "Rank the steps by &growth", "Ctrl+K, R", StepOrder::ByGrowth),
          ranking("rank-time", "Rank the steps by t&ime", "Ctrl+K, M", StepOrder::ByTime),
      });
  QObject::connect(views.timeline, &TimelineView::orderChanged, &commands, &Commands::update);
}

} // namespace

void declareGoMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  const auto go = [&](int direction) {
    return [&bench, direction] { moveFor(bench.timeline(), direction)(); };
  };
  const auto toggle = [&](bool StepFilter::* part) {
    return [&bench, part] {
      StepFilter filter = bench.passes().filter();
      filter.*part = !(filter.*part);
      bench.timelines().setFilter(filter);
    };
  };
  const auto canGo = [&](int direction) {
    return [&bench, direction] { return moveFor(bench.timeline(), direction) != nullptr; };
  };
  const auto isBeforeLast = [&] {
    return bench.timeline().backendStage() ||
           bench.timeline().shownBeside(bench.timeline().current(), 1);
  };
  commands.add(
      "&Go",
      {
          {"first", "&First step", "Alt+Home", [&] { bench.timeline().goTo({}); }, canGo(-1),
           "first"},
          {"previous", "&Previous step", "Alt+Left; Shift+F10", go(-1), canGo(-1), "previous"},
          {"next", "&Next step", "Alt+Right; F10", go(1), canGo(1), "next"},
          {"last", "&Last step", "Alt+End",
           [&] {
             bench.timeline().goTo(
                 *bench.timeline().shownBeside(bench.timeline().lastReachable().next(), -1));
           },
           isBeforeLast, "last"},
          {"find-step", "Find where an op or a text first app&ears, or a pass", "Ctrl+J",
           [&] {
             views.reveal(views.finder);
             views.finder->ask();
           },
           window.whenOpen(), "search"},
          {"hide-unchanged", "&Hide unchanged steps", "Ctrl+H", toggle(&StepFilter::hidesUnchanged),
           window.whenOpen(), "filter", [&] { return bench.passes().filter().hidesUnchanged; }},
          {"only-touching", "Only steps that &touched the selected op", "Ctrl+Shift+H",
           toggle(&StepFilter::showsOnlyTouching), window.whenOpen(), "target",
           [&] { return bench.passes().filter().showsOnlyTouching; }},
      });
  auto* visits = new Visits(bench.passes(), &window);
  QObject::connect(visits, &Visits::changed, &commands, &Commands::update);
  const auto revisit = [&](const char* id, const char* title, const char* keys, int direction) {
    return Command{id, title, keys, [visits, direction] { visits->go(direction); },
                   [&bench, visits, direction] {
                     return !bench.timelines().isInsidePass() && visits->canGo(direction);
                   }};
  };
  commands.add("&Go", {revisit("back", "Bac&k", "Ctrl+,; Back", -1),
                       revisit("forward", "For&ward", "Ctrl+.; Forward", 1)});
  declareRankingCommands(window);
  declareProblemAndChangeCommands(window);
}

} // namespace passlens
