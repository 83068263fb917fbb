#include "app/window/main_window.h"
#include "app/window/menus.h"

#include <QMenu>

namespace passlens {
namespace {

/// A null id stands for a separator.
using Ids = std::vector<const char*>;

/// `prepare` selects what is under the pointer, and returns the menu to fill.
void offerMenu(
    MainWindow& window, QWidget* widget, const Ids& ids,
    const std::function<QMenu*(QPoint)>& prepare = [](QPoint) { return new QMenu; }) {
  widget->setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(widget, &QWidget::customContextMenuRequested, &window,
                   [&window, widget, ids, prepare](QPoint place) {
                     QMenu* menu = prepare(place);
                     menu->setParent(widget, menu->windowFlags());
                     menu->setAttribute(Qt::WA_DeleteOnClose);
                     window.commands().update();
                     for (const char* id : ids) {
                       if (!id)
                         menu->addSeparator();
                       else if (QAction* command = window.commands()[id]; command->isEnabled())
                         menu->addAction(command);
                     }
                     const auto* area = qobject_cast<QAbstractScrollArea*>(widget);
                     menu->popup((area ? area->viewport() : widget)->mapToGlobal(place));
                   });
}

void offerTextMenu(MainWindow& window, CodeEdit* edit, const Ids& own) {
  Ids ids{nullptr,        "definition",    "uses",  nullptr,    "show-inspector", "show-history",
          "show-why-not", "only-touching", "probe", "why-copy", "show-assembly",  nullptr};
  ids.insert(ids.end(), own.begin(), own.end());
  offerMenu(window, edit, ids, [edit](QPoint place) {
    if (!edit->hasSelectedText())
      edit->SendScintilla(
          CodeEdit::SCI_SETEMPTYSELECTION,
          edit->SendScintilla(CodeEdit::SCI_POSITIONFROMPOINT, place.x(), place.y()));
    emit edit->userMoved();
    return edit->createStandardContextMenu();
  });
}

} // namespace

void declareContextMenus(MainWindow& window) {
  Views& views = window.views();
  offerTextMenu(window, views.ir->edit(),
                {"branch", nullptr, "wrap", "fold-constants", "hide-types", "hide-attributes",
                 "hide-locations"});
  offerTextMenu(window, views.source->edit(), {"replace", "wrap"});
  offerTextMenu(window, views.machineCode->edit(), {"show-source", "export"});
  for (const Side side : bothSides)
    offerTextMenu(window, views.diff->sides().editOn(side),
                  {"diff-unified", "diff-wrap", "diff-collapse"});
  // These views select what is under the pointer when a button goes down.
  offerMenu(window, &views.graph->viewport(),
            {"show-ir", "show-inspector", "show-history", "graph-feeding", "graph-fed",
             "only-touching", "probe", "why-copy", "show-assembly", nullptr, "graph-overview",
             "graph-group", "graph-colour", "graph-fit", "export"});
  offerMenu(window, views.timeline,
            {"show-diff", "into", "execute", "blame", "profile-step", nullptr, "branch",
             "apply-pass", "export", "reproducer", nullptr, "hide-unchanged", "rank-growth",
             "rank-time"});
  offerMenu(window, views.problems->list(),
            {"show-ir", "show-source", "show-graph", "show-inspector", nullptr, "copy-problem",
             "target", "export-findings"});
}

} // namespace passlens
