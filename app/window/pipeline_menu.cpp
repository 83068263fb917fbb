#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/model/pipeline/opt_command.h"
#include "core/model/pipeline/opt_spelling.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>

namespace passlens {
namespace {

void copyOptCommand(Workbench& bench, NoticeBar& notices) {
  const QList<PassSpec> passes = bench.passes().plan().sliced(1);
  const Document& document = bench.document();
  QApplication::clipboard()->setText(
      optCommandOf(document.hasFile() ? document.path() : document.fileName(), passes,
                   bench.passes().session()->optTool()));
  const bool readsOtherText =
      !bench.passes().inputInfo().upgrades.isEmpty() || bench.settings().config().loading.part != 0;
  notices.post(
      "pipeline",
      {Severity::Remark,
       ("Copied the mlir-opt command. " + optCaveatOf(passes) +
        (readsOtherText ? " Run it on an export of step 0, which is not the file as it stands."
                        : ""))
           .simplified()});
}

QString folderOf(Workbench& bench) {
  return QFileInfo(bench.document().path()).path();
}

void compareWith(MainWindow& window, const QString& path) {
  if (path.isEmpty())
    return;
  if (const Result<> kept = window.views().compare->keepFile(path); !kept)
    return window.notices().post("file", noticeOf(kept.error()));
  window.views().reveal(window.views().compare);
}

void declareCompareCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  CompareView& compare = *window.views().compare;
  commands.add("&Pipeline",
               {
                   {"keep-baseline", "&Keep this run as A, to compare with", "Ctrl+K, K",
                    [&] {
                      // The pipeline is what a later launch and a workspace have of A.
                      bench.settings().setBaseline(bench.settings().config().pipeline);
                      compare.keep(bench.passes().session());
                    },
                    [&] { return bench.passes().session() && !compare.keepsPresentRun(); }},
                   {"compare-file", "Compare &with another file or log…", "Ctrl+K, F",
                    [&] {
                      compareWith(window, QFileDialog::getOpenFileName(&window, "Choose A",
                                                                       folderOf(bench)));
                    },
                    window.whenOpen()},
                   {"compare-folder", "Compare with a &folder of dumps…", "Ctrl+K, Shift+F",
                    [&] {
                      compareWith(window, QFileDialog::getExistingDirectory(&window, "Choose A",
                                                                            folderOf(bench)));
                    },
                    window.whenOpen()},
                   {"execute-both", "Compare the resul&ts of A and B", "Ctrl+Shift+M",
                    [&] {
                      window.views().reveal(&compare);
                      compare.execute();
                    },
                    window.whenOpen(), "run"},
               });
  commands["keep-baseline"]->setIconText("Keep B as A");
  commands["execute-both"]->setIconText("Run both");
  commands["compare-file"]->setIconText("Open A…");
  compare.addTools({commands["compare-file"], commands["keep-baseline"], commands["execute-both"]});
}

} // namespace

void declarePipelineMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  NoticeBar& notices = window.notices();
  const auto isOpen = window.whenOpen();
  const auto preset = [&](const char* id, const QString& name, const QString& keys) {
    return Command{id,
                   "Use the pipeline " + name,
                   keys,
                   [&bench, name] { bench.settings().setPipeline({.preset = name}); },
                   {},
                   nullptr,
                   [&bench, name] { return bench.settings().config().pipeline.preset == name; }};
  };
  commands.add(
      "&Pipeline",
      {
          {"rerun", "&Run the passes again", "F5", [&] { bench.rerun(); }, isOpen, "rerun"},
          {"stop", "&Stop", "Shift+F5",
           [&] {
             bench.results().cancel();
             views.accuracy->cancel();
             views.compare->cancel();
             bench.machineCode().cancel();
             bench.profiler().cancel();
             bench.timelines().cancelEntering();
             bench.passes().session()->stop();
           },
           [&] {
             return bench.passes().isRunning() || bench.timelines().isEntering() ||
                    views.accuracy->isBusy() || views.compare->isBusy() ||
                    bench.machineCode().isBusy() || bench.profiler().isBusy() ||
                    !bench.results().activity().isEmpty();
           },
           "stop"},
      });
  commands.add("&Pipeline", {
                                preset("use-default", "default", "Ctrl+K, 1"),
                                preset("use-to-llvm", "to-llvm", "Ctrl+K, 2"),
                                {"paste-command", "&Paste an mlir-opt command", "Ctrl+Shift+V",
                                 [&] { views.pipeline->paste(QApplication::clipboard()->text()); },
                                 isOpen, "paste"},
                                {"copy-command", "&Copy as an mlir-opt command", "Ctrl+Shift+C",
                                 [&] { copyOptCommand(bench, notices); },
                                 [&] { return !bench.timeline().steps().isEmpty(); }, "copy"},
                            });
  declareCompareCommands(window);
  const auto toggleLevel = [&] {
    TargetChoice choice = bench.settings().config().target;
    choice.level = bench.targetCheck().target().level == "8k" ? "none" : "8k";
    bench.settings().setTarget(choice);
  };
  commands.add("&Pipeline", {
                                {"level",
                                 "Check against &level 8K",
                                 "Ctrl+L",
                                 toggleLevel,
                                 {},
                                 nullptr,
                                 [&] { return bench.targetCheck().target().level == "8k"; }},
                                {"target", "Profiles and &extensions…", "Ctrl+T",
                                 [&] { window.targetChooser().showChoices(); }},
                            });
  commands["paste-command"]->setIconText("Paste");
  commands["copy-command"]->setIconText("Copy");
  views.pipeline->addTools({commands["paste-command"], commands["copy-command"]});
  QObject::connect(&bench.settings(), &RunSettings::pipelineChanged, &notices,
                   [&] { notices.withdraw("pipeline"); });
  QObject::connect(
      views.pipeline, &PipelineEditor::pasted, &notices, [&](const Result<QStringList>& ignored) {
        if (!ignored)
          notices.post("pipeline", {Severity::Error, "The clipboard holds no pipeline: " +
                                                         ignored.error().message + '.'});
        else if (!ignored->isEmpty())
          notices.post("pipeline",
                       {Severity::Warning,
                        "These flags name no pass, and were left out: " + ignored->join(' ')});
      });
}

} // namespace passlens
