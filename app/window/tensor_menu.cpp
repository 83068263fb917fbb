#include "app/window/main_window.h"
#include "app/window/menus.h"

namespace passlens {
namespace {

/// Gives the graph the measurements of the step on show.
void updateHeat(MainWindow& window, Colouring colouring) {
  Workbench& bench = window.workbench();
  const auto* measured = bench.timelines().isInsidePass()
                             ? nullptr
                             : bench.results().measurement(bench.passes().current());
  window.views().graph->viewport().setColouring(
      colouring, measured ? heatOf(measured->tensors, colouring) : Heat());
}

} // namespace

void declareTensorCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  GraphViewport& viewport = views.graph->viewport();
  const auto isExecutable = [&] {
    const Step* step = bench.passes().step(bench.passes().current());
    return step && !step->stopsRun();
  };
  const auto inView = [&](void (TensorsView::*act)()) {
    return [&bench, &views, act] {
      bench.timelines().leave();
      views.reveal(views.tensors);
      (views.tensors->*act)();
    };
  };
  commands.add("&Run", {
                           {"measure-tensors", "Measure ever&y tensor", "Ctrl+I, T",
                            inView(&TensorsView::measure), isExecutable},
                           {"first-not-finite", "Go to the first value that &is not finite",
                            "Ctrl+I, N", inView(&TensorsView::goToFirstNotFinite), isExecutable},
                       });

  const auto colouring = [&](const char* id, const QString& title, const QString& keys,
                             Colouring choice) {
    const auto isOn = [&viewport, choice] { return viewport.look().colouring == choice; };
    const auto toggle = [&window, &bench, choice, isOn] {
      updateHeat(window, isOn() ? Colouring::Kind : choice);
      if (isOn() && !bench.results().measurement(bench.passes().current()))
        window.views().tensors->measure();
    };
    return Command{id, title, keys, toggle, isExecutable, nullptr, isOn};
  };
  commands.add(
      "Gr&aph",
      {
          colouring("graph-magnitude", "Colour by &magnitude", "Ctrl+I, G", Colouring::Magnitude),
          colouring("graph-not-finite", "Colour by values &that are not finite", "Ctrl+I, I",
                    Colouring::NotFinite),
          colouring("graph-error", "Colour by e&rror", "Ctrl+I, D", Colouring::Error),
      });
  QList<QAction*> tools;
  for (const auto& [id, text] : {std::pair("first-not-finite", "First not finite"),
                                 {"graph-magnitude", "Colour: magnitude"},
                                 {"graph-not-finite", "not finite"},
                                 {"graph-error", "error"}})
    tools.emplaceBack(commands[id])->setIconText(text);
  views.tensors->addTools(tools);

  const auto follow = [&] {
    if (viewport.look().colouring != Colouring::Time)
      updateHeat(window, viewport.look().colouring);
  };
  QObject::connect(&bench.results(), &ExecutionResults::changed, &views, follow);
  QObject::connect(views.graph, &GraphView::changed, &views, follow);
}

} // namespace passlens
