#include "app/window/main_window.h"
#include "app/window/menus.h"

namespace passlens {

void declareScriptCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  // This holds the run from before the latest change to a script.
  const auto before = std::make_shared<std::shared_ptr<Session>>();
  const auto hasScript = [&] { return views.script->document() != nullptr; };
  commands.add("Spee&d", {
                             {"show-script", "Transform &script", "Ctrl+K, Shift+S",
                              [&] { views.reveal(views.script); }, hasScript},
                             {"into-script", "Step &into the script", "Alt+Shift+I",
                              [&] {
                                views.bringIntoView(views.script);
                                views.script->stepInto();
                              },
                              [&, hasScript] {
                                const auto pass =
                                    findStep(bench.passes().plan(), "transform-interpreter");
                                return hasScript() && pass && bench.timelines().canEnter(*pass);
                              },
                              "into"},
                             {"compare-script", "Compare with the run &before the script's change",
                              "Ctrl+K, Shift+B",
                              [&views, before] {
                                views.compare->keep(*before);
                                views.reveal(views.compare);
                              },
                              [before] { return *before != nullptr; }, "change"},
                         });
  commands["into-script"]->setIconText("Into");
  commands["compare-script"]->setIconText("Compare");
  views.script->addTools({commands["into-script"], commands["compare-script"]});

  QObject::connect(&bench.passes(), &Timeline::startedOver, &views, [before] { before->reset(); });
  QObject::connect(views.script, &ScriptView::documentChanged, &views, [&] { commands.update(); });
  QObject::connect(&bench, &Workbench::scriptChanged, &views,
                   [&, before](const std::shared_ptr<Session>& run) {
                     const bool isFirstChange = std::exchange(*before, run) == nullptr;
                     if (views.compare->isVisible())
                       views.compare->keep(run);
                     else if (isFirstChange && views.script->isVisible())
                       views.bringIntoView(views.profile);
                   });
}

} // namespace passlens
