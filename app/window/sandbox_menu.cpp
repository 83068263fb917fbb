#include "app/window/main_window.h"
#include "app/window/menus.h"

#include <QPointer>

namespace passlens {
namespace {

void setSandboxed(Workbench& bench, bool isSandboxed) {
  Limits limits = bench.settings().limits();
  limits.isSandboxed = isSandboxed;
  bench.settings().setLimits(limits);
  bench.rerun();
}

} // namespace

void declareSandboxCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  NoticeBar& notices = window.notices();
  commands.add("&Run", {{"trust", "Tr&ust this file: execute it outside the sandbox", "Ctrl+K, T",
                         [&] { setSandboxed(bench, !bench.settings().limits().isSandboxed); },
                         window.whenOpen(), nullptr,
                         [&] { return !bench.settings().limits().isSandboxed; }}});

  // The command that the sandbox stopped is repeated once the file is trusted.
  const auto latest = std::make_shared<QPointer<QAction>>();
  for (const char* id : {"execute", "probe", "blame", "execute-both"})
    QObject::connect(commands[id], &QAction::triggered, &notices,
                     [latest, command = commands[id]] { *latest = command; });
  const auto trust = [&, latest] {
    setSandboxed(bench, false);
    if (*latest)
      QObject::connect(bench.passes().session().get(), &Session::ended, *latest, &QAction::trigger,
                       Qt::QueuedConnection);
  };
  QObject::connect(&bench.passes(), &Timeline::sandboxRefused, &notices,
                   [&, trust](const QString& call) {
                     notices.post("sandbox", {Severity::Warning,
                                              "The sandbox stopped this file's code at " + call +
                                                  ". Outside it, the code can do all that you can.",
                                              {{"Trust this file", trust}}});
                   });
  QObject::connect(&bench.passes(), &Timeline::restarted, &notices, [&] {
    if (bench.settings().limits().isSandboxed)
      return notices.withdraw("sandbox");
    notices.post("sandbox", {Severity::Remark,
                             "This file's code is executed outside the sandbox.",
                             {{"Use the sandbox", [&] { setSandboxed(bench, true); }}}});
  });
}

} // namespace passlens
