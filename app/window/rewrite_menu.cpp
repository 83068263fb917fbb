#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/client/run_to.h"
#include "core/model/words.h"

#include <QAction>

namespace passlens {
namespace {

void runToBreakpoint(MainWindow& window, int direction) {
  Views& views = window.views();
  const Breakpoint breakpoint = window.workbench().breakpoint();
  window.notices().withdraw("breakpoint");
  if (breakpoint.needsName() && breakpoint.name.isEmpty()) {
    views.reveal(views.rewrites);
    return views.rewrites->breakpoints().ask();
  }
  runTo(window.workbench(), breakpoint, direction, [&] {
    window.notices().post(
        "breakpoint",
        {Severity::Remark,
         QString("Nothing %1 here meets the breakpoint.").arg(direction > 0 ? "after" : "before")});
  });
}

void postRewriteNotices(MainWindow& window) {
  Workbench& bench = window.workbench();
  NoticeBar& notices = window.notices();
  QObject::connect(&bench, &Workbench::omissionsChanged, &notices, [&] {
    QStringList descriptions;
    for (const Omission& omission : bench.omissions())
      descriptions += omission.description();
    if (descriptions.isEmpty())
      return notices.withdraw("omissions");
    notices.post("omissions", {Severity::Warning,
                               "Switched off: " + descriptions.join("; ") + '.',
                               {{"Switch on again", [&] { bench.clearOmissions(); }}}});
  });
  QObject::connect(&bench, &Workbench::runEnded, &notices, [&] {
    QStringList notes;
    for (const Omission& omission : bench.passSession()->idleOmissions())
      notes += omission.idleNote();
    notes.isEmpty() ? notices.withdraw("idle omissions")
                    : notices.post("idle omissions", {Severity::Warning, notes.join(' ')});
  });
  QObject::connect(&bench, &Workbench::enteringFailed, &notices, [&](const Error& error) {
    notices.post("inside",
                 {Severity::Error, "The pass could not be entered: " + error.message + '.'});
  });
  QObject::connect(&bench, &Workbench::runStarted, &notices, [&] {
    const QString caveat = bench.isInside() ? bench.session()->rewrites().caveat : "";
    caveat.isEmpty() ? notices.withdraw("inside")
                     : notices.post("inside", {Severity::Warning, caveat});
  });
  QObject::connect(&bench, &Workbench::currentChanged, &notices,
                   [&] { notices.withdraw("breakpoint"); });
}

} // namespace

void declareRewriteCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  const auto into = [&] {
    views.reveal(views.rewrites);
    bench.enter(bench.currentPass(),
                [](const RewriteList& list) { return StepIndex{list.rewrites.isEmpty() ? 0 : 1}; });
  };
  const auto hasSteps = [&] { return !bench.passSteps().isEmpty(); };
  commands.add(
      "&Go", {
                 {"into", "&Into this pass", "Alt+I", into,
                  [&] { return !bench.isInside() && bench.canEnter(bench.currentPass()); }, "into"},
                 {"out", "&Out of this pass", "Alt+O", [&] { bench.goToPass(bench.currentPass()); },
                  [&] { return bench.isInside(); }, "out"},
                 {"run-to", "Run for&ward to the breakpoint", "F6",
                  [&] { runToBreakpoint(window, 1); }, hasSteps, "last"},
                 {"run-back-to", "Run b&ack to the breakpoint", "Shift+F6",
                  [&] { runToBreakpoint(window, -1); }, hasSteps, "first"},
             });
  const auto canOmit = [&] {
    return bench.currentRewrite() && bench.currentRewrite()->kind != RewriteKind::Erase;
  };
  commands.add("&Pipeline",
               {
                   {"omit-rewrite", "Switch off this re&write", "Ctrl+K, W",
                    [&] { bench.omit(Omission::of(*bench.currentRewrite(), bench.currentPass())); },
                    canOmit},
                   {"omit-pattern", "Switch off this patter&n", "Ctrl+K, N",
                    [&] { bench.omit({bench.currentRewrite()->pattern}); }, canOmit},
                   {"omit-none", "Switch all patterns on a&gain", "Ctrl+K, 0",
                    [&] { bench.clearOmissions(); }, [&] { return !bench.omissions().isEmpty(); }},
               });
  for (const auto& [id, text] : {std::pair("into", "Into"),
                                 {"out", "Out"},
                                 {"omit-rewrite", "Without this rewrite"},
                                 {"omit-pattern", "Without this pattern"}})
    commands[id]->setIconText(text);
  views.rewrites->addTools({commands["into"], commands["out"]},
                           {commands["run-back-to"], commands["run-to"]},
                           {commands["omit-rewrite"], commands["omit-pattern"]});
  QObject::connect(&views.rewrites->breakpoints(), &BreakpointChooser::confirmed,
                   commands["run-to"], &QAction::trigger);
  postRewriteNotices(window);
}

} // namespace passlens
