#include "app/window/main_window.h"
#include "app/window/menus.h"

namespace passlens {
namespace {

void declareAccuracyCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  AccuracyView& accuracy = *window.views().accuracy;
  const auto isOpen = window.whenOpen();
  const auto inView = [&](const std::function<void()>& act) {
    return [&window, &accuracy, act] {
      window.views().reveal(&accuracy);
      act();
    };
  };
  const auto approximates = [&] {
    return static_cast<bool>(findStep(bench.passes().plan(), "approximate-math"));
  };
  commands.add(
      "E&xplain",
      {
          {"show-accuracy", "&Accuracy of the approximations", "Alt+6", inView([] {}), isOpen},
          {"accuracy-all", "Plot all &finite floats", "Ctrl+U, A",
           inView([&] { accuracy.setRange({}); }), isOpen},
          {"accuracy-exhaustive", "Try e&very float in the range", "Ctrl+U, V",
           inView([&] { accuracy.tryEveryFloat(); }), isOpen},
          {"accuracy-model", "&Mark the values that reach the function", "Ctrl+U, M",
           inView([&] { accuracy.markModelValues(); }),
           [&] { return !bench.passes().steps().isEmpty() && !bench.passes().isRunning(); }},
          {"accuracy-exact", "&Leave the function exact", "Ctrl+U, X",
           inView([&] { accuracy.setLeftExact(!accuracy.isLeftExact()); }), approximates, nullptr,
           [&] { return accuracy.isLeftExact(); }},
          {"save-plot", "Save the pl&ot as SVG…", "Ctrl+U, S",
           [&] {
             window.exports().askAndWrite("plot", accuracy.function() + ".svg",
                                          accuracy.plot().svg());
           },
           [&] { return accuracy.showsContent(); }},
      });
  QList<QAction*> tools;
  for (const auto& [id, text] : {std::pair("accuracy-all", "All floats"),
                                 {"accuracy-exhaustive", "Try every float"},
                                 {"accuracy-model", "Model's values"},
                                 {"accuracy-exact", "Leave exact"},
                                 {"save-plot", "Save"}}) {
    commands[id]->setIconText(text);
    tools += commands[id];
  }
  accuracy.addTools(tools);
  QObject::connect(&accuracy, &AccuracyView::changed, &window, [&] { commands.update(); });
}

} // namespace

void declareExplainMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Views& views = window.views();
  ExplainView& explanation = views.inspector->explanation();
  const auto isOpen = window.whenOpen();
  const auto isLarge = [&] { return views.enlarged() == Views::Enlarged::Inspector; };
  const auto explain = [&views, isLarge] {
    views.enlarge(isLarge() ? Views::Enlarged::Nothing : Views::Enlarged::Inspector);
    views.inspector->showExplanation();
  };
  const auto saving = [&](const FigurePanel& panel) {
    return [&window, &panel] {
      window.exports().askAndWrite("picture", panel.figure().stage + ".svg", panel.svg());
    };
  };
  commands.add("E&xplain", {
                               {"explain", "&Explain the selected op in a large picture", "F2",
                                explain, isOpen, "enlarge", isLarge},
                               {"save-figure", "Save the &picture as SVG…", "Ctrl+U, P",
                                saving(explanation.panel()),
                                [&] { return explanation.showsContent(); }, "save"},
                           });
  commands.add("E&xplain", {
                               {"show-headroom", "&Headroom, profiles and extensions", "Alt+5",
                                [&] { views.reveal(views.headroom); }, isOpen},
                               {"save-headroom", "Save the head&room as SVG…", "Ctrl+U, H",
                                saving(views.headroom->panel()),
                                [&] { return views.headroom->showsContent(); }, "save"},
                           });
  explanation.addTools({commands["save-figure"], commands["explain"]});
  views.headroom->addTools({commands["save-headroom"]});
  for (const Pane* pane : std::initializer_list<Pane*>{&explanation, views.headroom})
    QObject::connect(pane, &QStackedWidget::currentChanged, &window, [&] { commands.update(); });
  declareAccuracyCommands(window);
}

} // namespace passlens
