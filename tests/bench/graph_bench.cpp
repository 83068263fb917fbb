#include "app/window/main_window.h"
#include "core/model/pipeline/opt_spelling.h"
#include "tests/bench/bench.h"
#include "tests/bench/shown_window.h"
#include "tests/support/programs.h"

#include <QElapsedTimer>

namespace passlens::bench {
namespace {

/// The mean time of a frame, in a zoom from the whole graph to 100% with a pan at each stop.
double frameTimeOn(const QString& model) {
  const auto window = shownWindow();
  window->workbench().settings().setPipeline({});
  window->files().open(model);
  window->views().graph->setLayers(Layers::Spread);
  window->views().enlarge(Views::Enlarged::Graph);
  GraphViewport& viewport = window->views().graph->viewport();
  runEventsUntil([&] { return viewport.hasOverview(); });

  constexpr int stops = 40;
  constexpr int framesOfStop = 10;
  return medianOf(3, [&] {
    viewport.fit();
    const qreal factor = std::pow(1 / viewport.zoom(), 1.0 / stops);
    const QList<SceneNode>& nodes = viewport.picture()->scene.nodes;
    return millisecondsOf([&] {
             for (int frame = 0; frame < stops * framesOfStop; ++frame) {
               viewport.zoomBy(frame % framesOfStop == 0 ? factor : 1);
               viewport.pin(nodes[nodes.size() / 2].box.center(),
                            viewport.rect().center() + (QPoint(9, 7) * (frame % framesOfStop)));
               viewport.repaint();
             }
           }) /
           (stops * framesOfStop);
  });
}

} // namespace

void benchLayout(Bench& bench) {
  const QString model = bench.madeModel({"480"});
  // The same ops without constants, clusters or labels, which is the easiest for dot.
  QString flat = "digraph { node [shape=box];\n";
  QSet<QString> ops;
  for (const auto& op : QRegularExpression(R"(%(\d+) = tosa\.\w+ ([^{:]*))")
                            .globalMatch(QString(test::contentOf(model)))) {
    for (const QString& operand : op.captured(2).remove('%').remove(' ').split(','))
      flat += ops.contains(operand) ? 'n' + operand + " -> n" + op.captured(1) + ";\n" : QString();
    ops += op.captured(1);
  }
  bench.report(
      "make-model 480, from file to SVG",
      timeProgram(3, test::passlensPath(), {"export", model, "--at", "0", "--format", "svg"}),
      "flat dot",
      timeProgram(1, "dot", {"-Tsvg", bench.scratch().write("flat.dot", (flat + '}').toUtf8())}),
      0.05);
}

void benchFirstPicture(Bench& bench) {
  const QString model = bench.corpusModel("tosa1_deepseek_r1_decode.mlir");
  QString pipeline;
  const double picture = medianOf(7, [&] {
    const auto window = shownWindow();
    const double time = millisecondsOf([&] {
      window->files().open(model);
      runEventsUntil([&] { return window->views().graph->isUpToDate(); });
      window->views().graph->viewport().repaint();
    });
    runEventsUntil([&] { return !window->workbench().passes().isRunning(); });
    pipeline = optPipelineOf(window->workbench().timeline().plan().sliced(1));
    return time;
  });
  bench.report("DeepSeek, from open to its overview", picture, "mlir-opt, default pipeline",
               timeProgram(7, "mlir-opt-22", {model, "--pass-pipeline=" + pipeline}), 1);
}

void benchFrames(Bench& bench) {
  bench.report("A frame of pan or zoom, 100,000 ops",
               frameTimeOn(bench.madeModel({"6300", "--weights", "elided"})), "the same, 1,000 ops",
               frameTimeOn(bench.madeModel({"63", "--weights", "elided"})), 2);
}

} // namespace passlens::bench
