#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/client/run/run_to.h"
#include "core/model/common/words.h"

#include <QAction>

namespace passlens {
namespace {

void runToBreakpoint(MainWindow& window, int direction) {
  Views& views = window.views();
  const Breakpoint breakpoint = window.workbench().settings().breakpoint();
  window.notices().withdraw("breakpoint");
  if (breakpoint.needsName() && breakpoint.name.isEmpty()) {
    views.reveal(views.rewrites);
    return views.rewrites->breakpoints().ask();
  }
  if (!runTo(window.workbench().timelines(), breakpoint, direction))
    window.notices().post(
        "breakpoint",
        {Severity::Remark,
         QString("Nothing %1 here meets the breakpoint.").arg(direction > 0 ? "after" : "before")});
}

void postRewriteNotices(MainWindow& window) {
  Workbench& bench = window.workbench();
  NoticeBar& notices = window.notices();
  QObject::connect(&bench.settings(), &RunSettings::disabledPatternsChanged, &notices, [&] {
    QStringList descriptions;
    for (const DisabledPattern& disabled : bench.settings().config().disabledPatterns)
      descriptions += disabled.description();
    if (descriptions.isEmpty())
      return notices.withdraw("disabled patterns");
    notices.post("disabled patterns",
                 {Severity::Warning,
                  "Switched off: " + descriptions.join("; ") + '.',
                  {{"Switch on again", [&] { bench.settings().enableAllPatterns(); }}}});
  });
  QObject::connect(&bench.passes(), &Timeline::ended, &notices, [&] {
    QStringList notes;
    for (const DisabledPattern& disabled : bench.passes().session()->unusedDisabledPatterns())
      notes += disabled.unusedNote();
    notes.isEmpty() ? notices.withdraw("unused patterns")
                    : notices.post("unused patterns", {Severity::Warning, notes.join(' ')});
  });
  QObject::connect(
      &bench.timelines(), &TimelineStack::enteringFailed, &notices, [&](const Error& error) {
        notices.post("inside",
                     {Severity::Error, "The pass could not be entered: " + error.message + '.'});
      });
  QObject::connect(&bench.timelines(), &TimelineStack::topChanged, &notices, [&] {
    const QString caveat =
        bench.timelines().isInsidePass() ? bench.timeline().session()->rewrites().caveat : "";
    caveat.isEmpty() ? notices.withdraw("inside")
                     : notices.post("inside", {Severity::Warning, caveat});
  });
  QObject::connect(&bench.passes(), &Timeline::restarted, &notices,
                   [&] { notices.withdraw("inside"); });
  QObject::connect(window.views().ir, &Pane::currentStepChanged, &notices,
                   [&] { notices.withdraw("breakpoint"); });
}

} // namespace

void declareRewriteCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  const auto into = [&] {
    views.reveal(views.rewrites);
    bench.timelines().enter(bench.passes().current(), [](const RewriteList& list) {
      return StepIndex{list.rewrites.isEmpty() ? 0 : 1};
    });
  };
  const auto hasSteps = [&] { return !bench.passes().steps().isEmpty(); };
  commands.add("&Go", {
                          {"into", "&Into this pass", "Alt+I", into,
                           [&] {
                             return !bench.timelines().isInsidePass() &&
                                    bench.timelines().canEnter(bench.passes().current());
                           },
                           "into"},
                          {"out", "&Out of this pass", "Alt+O", [&] { bench.timelines().leave(); },
                           [&] { return bench.timelines().isInsidePass(); }, "out"},
                          {"run-to", "Run for&ward to the breakpoint", "F6",
                           [&] { runToBreakpoint(window, 1); }, hasSteps, "last"},
                          {"run-back-to", "Run b&ack to the breakpoint", "Shift+F6",
                           [&] { runToBreakpoint(window, -1); }, hasSteps, "first"},
                      });
  const auto canDisable = [&] {
    return bench.passes().source().disablesPatterns() && bench.timelines().currentRewrite() &&
           bench.timelines().currentRewrite()->canBeDisabled();
  };
  commands.add(
      "&Pipeline",
      {
          {"omit-rewrite", "Switch off this re&write", "Ctrl+K, W",
           [&] {
             bench.settings().disable(DisabledPattern::of(*bench.timelines().currentRewrite(),
                                                          bench.passes().current()));
           },
           canDisable},
          {"omit-pattern", "Switch off this patter&n", "Ctrl+K, N",
           [&] { bench.settings().disable({bench.timelines().currentRewrite()->pattern}); },
           canDisable},
          {"omit-none", "Switch all patterns on a&gain", "Ctrl+K, 0",
           [&] { bench.settings().enableAllPatterns(); },
           [&] { return !bench.settings().config().disabledPatterns.isEmpty(); }},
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
