#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "app/window/record_actions.h"
#include "app/window/settings.h"
#include "widgets/welcome/examples.h"

#include <QMenu>

namespace passlens {

namespace {

void declareExamples(MainWindow& window) {
  for (const std::span<const Example> examples :
       std::initializer_list<std::span<const Example>>{stageExamples, faultExamples}) {
    std::vector<Command> group;
    const auto add = [&](const char* path, const QString& title) {
      group.push_back({path, title, {}, [&window, path] { window.files().open(path); }});
    };
    for (const Example& example : examples) {
      add(example.path, example.title);
      if (example.cases)
        add(example.cases, example.title + QString(": every case"));
    }
    window.commands().add("&File/Open e&xample", group);
  }
}

} // namespace

void declareFileMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  FileActions& files = window.files();
  ExportActions& exports = window.exports();
  const auto hasIr = [&](StepIndex step) {
    return bench.timeline().step(step) && bench.timeline().step(step)->hasIr;
  };
  commands.add("&File",
               {
                   {"open", "&Open…", "Ctrl+O", [&] { files.chooseAndOpen(); }, {}, "open"},
                   {"open-folder", "Open a &folder of dumps…", "Ctrl+Shift+O",
                    [&] { files.chooseAndOpenFolder(); }},
                   {"record", "Recor&d a compiler…", "Ctrl+Alt+R",
                    [recorder = new RecordActions(window)] { recorder->ask(); }},
               });
  QMenu* recent = commands.menu("&File")->addMenu("Open &recent");
  QObject::connect(commands.menu("&File"), &QMenu::aboutToShow, recent, [&files, recent] {
    recent->clear();
    for (const QString& path : settings::recentFiles())
      recent->addAction(QString(path).replace("&", "&&"), [&files, path] { files.open(path); });
    recent->setEnabled(!recent->isEmpty());
  });
  declareExamples(window);
  commands.add("&File", {
                            {"save", "&Save", "Ctrl+S", [&] { files.save(); },
                             [&] { return bench.isModified(); }, "save"},
                            {"save-as", "Save &as…", "Ctrl+Shift+S", [&] { files.saveAs(); },
                             window.whenOpen()},
                            {"save-workspace", "Save the wor&kspace…", "Ctrl+Alt+W",
                             [&] { files.workspaces().askAndSave(); }, window.whenOpen()},
                        });
  const auto hasEnded = [&bench] {
    return !bench.passes().isRunning() && !bench.timeline().steps().isEmpty();
  };
  commands.add(
      "&File",
      {
          {"export", "&Export…", "Ctrl+E", [&] { exports.askExport(false); },
           [&bench, hasIr] { return hasIr(bench.timeline().current()); }, "export"},
          {"export-all", "Export a&ll steps…", "Ctrl+Shift+E", [&] { exports.askExport(true); },
           [&bench, hasIr] { return !bench.passes().isRunning() && hasIr({}); }},
          {"export-report", "Export an &HTML report…", "Ctrl+Alt+E",
           [&] { exports.askExport(true, ExportFormat::Html); }, hasEnded},
          {"export-findings", "Export findin&gs as SARIF…", "Ctrl+Alt+F",
           [&] { exports.saveFindings(); }, hasEnded},
          {"reproducer", "&Write reproducer", "Ctrl+Shift+R", [&] { exports.writeReproducer(); },
           [&] {
             return !bench.passes().steps().isEmpty() && bench.passes().steps().last().stopsRun();
           }},
      });
  commands.add("&File", {{"quit", "&Quit", "Ctrl+Q", [&] { window.window()->close(); }}});
  commands["open"]->setIconText("Open");
  commands["export"]->setIconText("Export");
}

} // namespace passlens
