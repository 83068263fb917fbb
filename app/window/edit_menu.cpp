#include "app/window/command_palette.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"

#include <QInputDialog>

namespace passlens {

namespace {

void offerSymbols(MainWindow& window) {
  NameNavigator* names = window.views().frontText()->names();
  CodeEdit* edit = window.views().frontText()->edit();
  QList<CommandPalette::Choice> choices;
  for (const auto& [line, offset] : names->symbols())
    choices += {line, [names, edit, place = offset] {
                  names->jumpTo(place);
                  edit->setFocus();
                }};
  CommandPalette::offer(&window, "Type a symbol", choices);
}

void askForLine(MainWindow& window) {
  CodePane* pane = window.views().frontText();
  auto* dialog = new QInputDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Go to line");
  dialog->setLabelText("Line:");
  dialog->setIntRange(1, INT_MAX);
  dialog->setIntValue(pane->edit()->cursorLine());
  QObject::connect(dialog, &QInputDialog::intValueSelected, pane, [pane](int line) {
    CodeEdit* edit = pane->edit();
    pane->names()->jumpTo(edit->positionFromLineIndex(std::min(line, edit->lines()) - 1, 0));
    edit->setFocus();
  });
  dialog->open();
}

} // namespace

void declareEditMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Views& views = window.views();
  const auto hasText = [&] { return views.frontText() != nullptr; };
  const auto isEditing = [&] {
    return views.frontText() == views.source || views.frontText() == views.script;
  };
  commands.add("&Edit", {
                            {"undo", "&Undo", "Ctrl+Z", [&] { views.frontText()->edit()->undo(); },
                             isEditing},
                            {"redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y",
                             [&] { views.frontText()->edit()->redo(); }, isEditing},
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
                            {"replace", "R&eplace in Source", "Ctrl+Alt+H",
                             [&] {
                               views.reveal(views.source);
                               views.source->findBar()->open(views.source->edit(), true);
                             },
                             window.whenOpen()},
                        });
  commands.add("&Edit",
               {
                   {"definition", "Go to &definition", "F12",
                    [&] { views.frontText()->names()->goToDefinition(); }, hasText},
                   {"uses", "List use&s", "Shift+F12",
                    [&] { views.frontText()->names()->listUses(); }, hasText},
                   {"symbols", "Go to a sy&mbol…", "Ctrl+K, Shift+O", [&] { offerSymbols(window); },
                    hasText},
                   {"go-to-line", "Go to l&ine…", "Ctrl+K, Shift+G", [&] { askForLine(window); },
                    [&] { return views.frontText() && !views.frontDiff(); }},
               });
  const auto canFold = [&] { return views.frontText() && !views.frontDiff(); };
  commands.add("&Edit", {
                            {"fold", "Fold or unfold this regio&n", "Ctrl+[",
                             [&] { views.frontText()->edit()->toggleFold(); }, canFold},
                            {"fold-all", "Fold &all regions in functions", "Ctrl+Alt+[",
                             [&] { views.frontText()->edit()->foldInnerRegions(); }, canFold},
                            {"unfold-all", "Unfo&ld all", "Ctrl+Alt+]",
                             [&] { views.frontText()->edit()->unfoldAll(); }, canFold},
                        });
}

} // namespace passlens
