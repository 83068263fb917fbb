#include "app/window/main_window.h"
#include "app/window/menus.h"

namespace passlens {

void declareEditMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Views& views = window.views();
  const auto hasText = [&] { return views.frontText() != nullptr; };
  const auto isEditing = [&] { return views.frontText() == views.source; };
  commands.add("&Edit",
               {
                   {"undo", "&Undo", "Ctrl+Z", [&] { views.source->edit()->undo(); }, isEditing},
                   {"redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", [&] { views.source->edit()->redo(); },
                    isEditing},
               });
  commands.add("&Edit", {
                            {"find", "&Find", "Ctrl+F",
                             [&] {
                               if (views.graph->isAncestorOf(views.focusWidget()))
                                 views.graph->startSearch();
                               else
                                 views.frontText()->findBar()->open(views.frontText()->edit());
                             },
                             hasText, "search"},
                            {"find-next", "Find &next", "F3",
                             [&] { views.frontText()->findBar()->findNext(1); }, hasText},
                            {"find-previous", "Find &previous", "Shift+F3",
                             [&] { views.frontText()->findBar()->findNext(-1); }, hasText},
                        });
  commands.add("&Edit", {
                            {"definition", "Go to &definition", "F12",
                             [&] { views.frontText()->names()->goToDefinition(); }, hasText},
                            {"uses", "List use&s", "Shift+F12",
                             [&] { views.frontText()->names()->listUses(); }, hasText},
                        });
  const auto canFold = [&] { return views.frontText() && !views.frontDiff(); };
  commands.add("&Edit", {
                            {"fold", "Fold or unfold this regio&n", "Ctrl+[",
                             [&] { views.frontText()->edit()->toggleFold(); }, canFold},
                            {"fold-all", "Fold &all regions in functions", "Ctrl+Alt+[",
                             [&] { views.frontText()->edit()->foldInnerRegions(); }, canFold},
                            {"unfold-all", "Unfo&ld all", "Ctrl+Alt+]",
                             [&] { views.frontText()->edit()->clearFolds(); }, canFold},
                        });
}

} // namespace passlens
