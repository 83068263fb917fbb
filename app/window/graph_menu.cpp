#include "app/window/main_window.h"
#include "app/window/menus.h"

namespace passlens {
namespace {

void declareZooming(MainWindow& window) {
  Commands& commands = window.commands();
  Views& views = window.views();
  GraphView& graph = *views.graph;
  GraphViewport& viewport = graph.viewport();
  const auto isOpen = window.whenOpen();
  const auto hasPicture = [&] { return graph.showsContent(); };
  const auto isAlone = [&] { return views.enlarged() == Views::Enlarged::Graph; };
  commands.add(
      "Gr&aph",
      {
          {"graph-alone", "Graph &alone", "F11",
           [&views, isAlone] {
             views.enlarge(isAlone() ? Views::Enlarged::Nothing : Views::Enlarged::Graph);
           },
           isOpen, "enlarge", isAlone},
          {"graph-fit", "&Fit the whole graph", "Ctrl+G", [&] { viewport.fit(); }, hasPicture,
           "fit"},
          {"graph-zoom-in", "Zoom &in", "Ctrl+=; Ctrl++", [&] { viewport.zoomBy(1.25); },
           hasPicture},
          {"graph-zoom-out", "Zoom &out", "Ctrl+-", [&] { viewport.zoomBy(0.8); }, hasPicture},
          {"graph-actual-size", "Zoom to &100%", "Ctrl+Shift+G",
           [&] { viewport.zoomBy(1 / viewport.zoom()); }, hasPicture},
          {"graph-find", "Fi&nd in the graph", "Ctrl+Shift+F",
           [&] {
             views.reveal(&graph);
             graph.startSearch();
           },
           isOpen},
      });
}

} // namespace

void declareGraphMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  GraphView& graph = *views.graph;
  GraphViewport& viewport = graph.viewport();
  const auto isOpen = window.whenOpen();

  declareZooming(window);

  const auto folding = [&](const char* id, const QString& title, const QString& keys,
                           const char* iconName, Folding choice) {
    const auto isOn = [&graph, choice] { return graph.choices().folding == choice; };
    return Command{
        id,     title,
        keys,   [&graph, choice, isOn] { graph.setFolding(isOn() ? Folding::Usual : choice); },
        isOpen, iconName,
        isOn};
  };
  const auto colouring = [&](const char* id, const QString& title, const QString& keys,
                             const char* iconName, Colouring choice) {
    const auto isOn = [&viewport, choice] { return viewport.look().colouring == choice; };
    return Command{id,
                   title,
                   keys,
                   [&viewport, choice, isOn] { viewport.setColouring(isOn() ? Colouring::Kind : choice); },
                   isOpen,
                   iconName,
                   isOn};
  };
  commands.add(
      "Gr&aph",
      {
          {"graph-group", "&Group by source op", "Alt+S",
           [&] { graph.setGroupsBySource(!graph.choices().groupsBySource); }, isOpen, "group",
           [&] { return graph.choices().groupsBySource; }},
          {"graph-overview", "O&verview: fold repeated layers and named scopes", "Alt+Shift+O",
           [&] { graph.setLayers(graph.groupsLayers() ? Layers::Spread : Layers::Grouped); },
           isOpen, "layers", [&] { return graph.groupsLayers(); }},
          colouring("graph-colour", "&Colour by what the step changed", "Alt+C", "change",
                    Colouring::Change),
          colouring("graph-colour-dialect", "Colour by dialec&t", "Alt+Shift+C", nullptr,
                    Colouring::Dialect),
          folding("graph-open-all", "Open a&ll bodies", "Alt+]", "unfold", Folding::AllOpen),
          folding("graph-fold-all", "Fold all &bodies", "Alt+[", "fold", Folding::AllFolded),
      });

  const auto focusing = [&](const char* id, const QString& title, const QString& keys,
                            const char* iconName, Focus choice) {
    const auto isOn = [&graph, choice] { return graph.choices().focus == choice; };
    return Command{
        id,
        title,
        keys,
        [&graph, choice, isOn] { graph.setFocusOnSelection(isOn() ? Focus::Everything : choice); },
        [&bench, isOn] {
          return isOn() || bench.timeline().selection().representativeAt(
                               bench.timeline().current()) != OpId::None;
        },
        iconName,
        isOn};
  };
  commands.add("Gr&aph",
               {
                   focusing("graph-feeding", "Only what f&eeds this op", "Alt+Up", "feeding",
                            Focus::Feeding),
                   focusing("graph-fed", "Only what this op fee&ds", "Alt+Down", "fed", Focus::Fed),
               });

  QList<QAction*> tools;
  for (const char* id :
       {"graph-overview", "graph-group", "graph-colour", "graph-open-all", "graph-fold-all",
        "graph-feeding", "graph-fed", "graph-fit", "graph-alone"})
    tools += commands[id];
  graph.addTools(tools);
}

} // namespace passlens
