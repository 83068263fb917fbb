#include "core/client/export/graph_export.h"

#include "core/client/process/engine_jobs.h"
#include "core/render/graph_file.h"

namespace passlens {

Task<Result<QByteArray>> exportGraph(std::shared_ptr<Session> session, StepIndex step,
                                     ExportOptions options, EngineWorker& layouts) {
  const ExportFormat format = options.format;
  layouts.warmUp(session->limits());
  const auto graph = co_await session->ask(protocol::AskGraph{step});
  if (!graph)
    co_return graph.error();
  const auto report = co_await session->ask(protocol::AskReport{{}, options.target});
  const QList<Problem> problems = problemsOf(session->steps(), report ? *report : Report());
  const auto scene = co_await layOut(
      layouts, {*graph, options.choices, format == ExportFormat::Dot}, session->limits());
  if (!scene)
    co_return scene.error();

  if (!scene->caveat.isEmpty() && format != ExportFormat::Dot)
    options.warn(scene->caveat + ", so the layout is a coarse one.");
  if (const qreal scale = pngScaleOf(*scene); format == ExportFormat::Png && scale < 0.6)
    options.warn(QString("The graph is so large that the PNG has it at %1%; SVG keeps all detail.")
                     .arg(qRound(scale * 100)));
  co_return co_await inBackground([format, laidOut = *scene, look = options.look,
                                   badges = badgesOf(problems, step, *graph, *scene)] {
    return graphFileOf(format, laidOut, badges, look);
  });
}

} // namespace passlens
