#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "app/window/settings.h"

namespace passlens {

void declareViewMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Views& views = window.views();
  const auto show = [&](const char* id, const QString& title, const QString& keys, QWidget* view) {
    return Command{id, title, keys, [&views, view] { views.reveal(view); }, window.whenOpen()};
  };
  commands.add("&View",
               {
                   show("show-ir", "&IR", "Ctrl+1", views.ir),
                   show("show-diff", "&Diff", "Ctrl+2", views.diff),
                   show("show-source", "&Source", "Ctrl+3", views.source),
                   show("show-pipeline", "&Pipeline editor, to add or change a pass", "Ctrl+4",
                        views.pipeline),
                   show("show-results", "R&esults", "Ctrl+8", views.results),
                   show("show-compare", "Co&mpare two pipelines", "Ctrl+M", views.compare),
                   show("show-timeline", "&Timeline", "Ctrl+0", views.timeline),
                   show("show-graph", "Grap&h", "Ctrl+5", views.graph),
                   show("show-inspector", "I&nspector", "Ctrl+6", views.inspector),
                   {"show-history", "Histor&y of the selected op", "Ctrl+7",
                    [&] {
                      views.reveal(views.inspector);
                      views.inspector->showHistory();
                    },
                    window.whenOpen()},
                   {"show-why-not", "Why patterns did not appl&y to the selected op", "Ctrl+9",
                    [&] {
                      views.reveal(views.inspector);
                      views.inspector->showWhyNot();
                    },
                    window.whenOpen()},
                   show("show-problems", "P&roblems", "Alt+1", views.problems),
                   show("show-rewrites", "Re&writes", "Alt+4", views.rewrites),
                   show("show-tensors", "Tensors", "Alt+7", views.tensors),
                   show("show-output", "&Output", "Alt+2", views.output),
                   show("show-op-counts", "Op &counts", "Alt+3", views.opCounts),
                   {"reset-layout", "Reset the &layout", "Ctrl+Alt+0", [&] { views.resetLayout(); },
                    window.whenOpen()},
               });
  const auto themed = [](const char* id, const QString& title, const QString& keys,
                         ThemeChoice choice) {
    const auto choose = [choice] {
      settings::setThemeChoice(choice);
      applyTheme(choice);
    };
    return Command{
        id, title, keys, choose, {}, nullptr, [choice] { return appliedThemeChoice() == choice; }};
  };
  commands.add("&View", {
                            themed("theme-desktop", "Theme of the des&ktop", "Ctrl+K, S",
                                   ThemeChoice::Desktop),
                            themed("theme-light", "Li&ght theme", "Ctrl+K, L", ThemeChoice::Light),
                            themed("theme-dark", "D&ark theme", "Ctrl+K, D", ThemeChoice::Dark),
                        });
}

} // namespace passlens
