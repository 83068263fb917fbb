#include "app/window/main_window.h"
#include "app/window/menus.h"

namespace passlens {
namespace {

/// Shows the shares of the time in the gutters and, if it is coloured by time, on the graph.
void followProfile(MainWindow& window) {
  Profiler& profiler = window.workbench().profiler();
  Views& views = window.views();
  GraphViewport& viewport = views.graph->viewport();
  const auto showHeat = [&] {
    if (viewport.look().colouring != Colouring::Time)
      return;
    if (views.graph->isVisible() && window.workbench().passes().session())
      profiler.request();
    const PicturePtr& picture = viewport.picture();
    viewport.setColouring(Colouring::Time,
                          picture && profiler.profile()
                              ? heatOf(*profiler.profile(), picture->graph, picture->scene)
                              : Heat());
  };
  QObject::connect(views.graph, &GraphView::changed, &views, showHeat);
  QObject::connect(&viewport, &GraphViewport::colouringChanged, &views, showHeat,
                   Qt::QueuedConnection);
  QObject::connect(&profiler, &Profiler::changed, &views, [&, showHeat] {
    std::map<int, CodeEdit::Label> byLine;
    std::map<OpId, CodeEdit::Label> byOp;
    for (const auto& [op, share] : profiler.profile() ? profiler.profile()->ops : QList<OpShare>())
      byLine.try_emplace(op.subject.source.line, byOp[op.subject.op] = labelOfShare(share));
    views.source->setLabels(byLine);
    views.ir->setLabels(byOp);
    showHeat();
  });
}

void explainCopy(Views& views) {
  views.enlarge(Views::Enlarged::Nothing);
  views.reveal(views.inspector);
  views.inspector->showExplanation();
  views.inspector->explanation().showStage("codegen");
}

} // namespace

void declareCodegenCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Views& views = window.views();
  GraphViewport& viewport = views.graph->viewport();
  const auto isOpen = window.whenOpen();
  const auto hasBackend = [&] { return bench.passes().hasBackend(); };
  const auto show = [&](BackendStage stage) {
    return [&bench, &views, stage] {
      bench.passes().goToBackend(stage);
      views.reveal(views.machineCode);
    };
  };
  const auto measure = [&](std::optional<StepIndex> step) {
    bench.profiler().setStep(step);
    bench.profiler().forget();
    views.reveal(views.profile);
  };
  const auto isByTime = [&] { return viewport.look().colouring == Colouring::Time; };
  commands.add("Spee&d", {
                             {"show-llvm-ir", "&LLVM IR", "Ctrl+K, Shift+I",
                              show(BackendStage::LlvmIr), hasBackend},
                             {"show-assembly", "&Assembly", "Ctrl+K, Shift+M",
                              show(BackendStage::Assembly), hasBackend},
                         });
  commands.add(
      "Spee&d",
      {
          {"profile", "&Profile the last step", "Alt+8", [measure] { measure({}); }, isOpen},
          {"profile-step", "Profile &this step", "Ctrl+I, P",
           [&bench, measure] { measure(bench.passes().current()); }, isOpen},
          {"profile-again", "Measure a&gain", "Ctrl+I, A",
           [&bench, measure] { measure(bench.profiler().step()); }, isOpen, "rerun"},
          {"graph-time", "&Colour the graph by time", "Ctrl+I, H",
           [&, isByTime] {
             views.bringIntoView(views.graph);
             viewport.setColouring(isByTime() ? Colouring::Kind : Colouring::Time);
           },
           isOpen, "clock", isByTime},
      });
  commands.add("Spee&d",
               {
                   {"show-memory", "&Memory: allocations and copies", "Alt+9",
                    [&] { views.reveal(views.memory); }, isOpen},
                   {"why-copy", "&Why this copy?", "Ctrl+I, C", [&] { explainCopy(views); },
                    [&] { return !bench.passes().selection().history().relatives.isEmpty(); }},
               });
  views.profile->addTools({commands["profile-again"], commands["graph-time"]});
  views.memory->addTools({commands["why-copy"]});
  QObject::connect(&bench.profiler(), &Profiler::busyChanged, &views, [&] { commands.update(); });
  QObject::connect(&bench.machineCode(), &MachineCodeStore::busyChanged, &views,
                   [&] { commands.update(); });
  followProfile(window);
}

} // namespace passlens
