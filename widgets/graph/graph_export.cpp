#include "widgets/graph/graph_export.h"

#include "core/client/layout_client.h"
#include "widgets/graph/dot_text.h"
#include "widgets/graph/painter_canvas.h"
#include "widgets/graph/svg_canvas.h"

#include <QBuffer>

namespace passlens {
namespace {

qreal pngScaleOf(const Scene& scene) {
  constexpr qreal mostPixels = 64e6;
  constexpr qreal longestSide = 32000;
  const QSizeF size = scene.bounds.size();
  return std::min({2.0, std::sqrt(mostPixels / (size.width() * size.height())),
                   longestSide / std::max(size.width(), size.height())});
}

QByteArray pngOf(const Scene& scene, const Badges& badges, const Look& look) {
  const qreal scale = pngScaleOf(scene);
  QImage image((scene.bounds.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  image.fill(look.theme->base);
  QPainter painter(&image);
  painter.scale(scale, scale);
  painter.translate(-scene.bounds.topLeft());
  PainterCanvas canvas(painter);
  drawWhole(canvas, scene, badges, look, scale < 0.25 ? Detail::Shapes : Detail::Full);
  painter.end();
  QBuffer bytes;
  image.save(&bytes, "png");
  return bytes.data();
}

QByteArray fileOf(ExportFormat format, const Scene& scene, const Badges& badges, const Look& look) {
  if (format != ExportFormat::Svg)
    return format == ExportFormat::Dot ? dotTextOf(scene, badges, look)
                                       : pngOf(scene, badges, look);
  SvgCanvas canvas(scene.bounds);
  drawWhole(canvas, scene, badges, look);
  return canvas.finish();
}

/// One export on its way: the graph, then the findings, then the layout.
struct GraphFile {
  GraphExport settings;
  std::shared_ptr<LayoutClient> layouts;
  std::shared_ptr<Session> session;
  StepIndex step;
  ExportFormat format;
  Wanted wanted;
  Reply<QByteArray> reply;
  Graph graph;
  QList<Problem> problems;

  void withGraph(const Result<Graph>& answer) {
    if (!answer)
      return reply(answer.error());
    graph = *answer;
    session->ask(protocol::AskReport{{}, settings.target}, wanted,
                 [rest = *this](const Result<Report>& report) mutable { rest.withReport(report); });
  }

  void withReport(const Result<Report>& report) {
    problems = problemsOf(session->steps(), report ? *report : Report());
    layouts->request({graph, settings.choices, format == ExportFormat::Dot}, settings.limits,
                     wanted, [rest = *this](const Result<Scene>& scene) {
                       scene ? rest.withScene(*scene) : rest.reply(scene.error());
                     });
  }

  void withScene(const Scene& scene) const {
    if (!scene.caveat.isEmpty() && format != ExportFormat::Dot)
      settings.warn(scene.caveat + ", so the layout is a coarse one.");
    if (const qreal scale = pngScaleOf(scene); format == ExportFormat::Png && scale < 0.6)
      settings.warn(
          QString("The graph is so large that the PNG has it at %1%; SVG keeps all detail.")
              .arg(qRound(scale * 100)));
    inBackground(
        wanted,
        [scene, format = format, look = settings.look,
         badges = badgesOf(problems, step, graph, scene)] {
          return fileOf(format, scene, badges, look);
        },
        reply);
  }
};

} // namespace

DrawGraph graphDrawer(const GraphExport& settings) {
  const std::shared_ptr<LayoutClient> layouts(new LayoutClient, DeleteLater());
  layouts->warmUp();
  return [settings, layouts](const std::shared_ptr<Session>& session, StepIndex step,
                             ExportFormat format, const Wanted& wanted,
                             const Reply<QByteArray>& reply) {
    session->ask(protocol::AskGraph{step}, wanted,
                 [file = GraphFile{settings, layouts, session, step, format, wanted, reply}](
                     const Result<Graph>& graph) mutable { file.withGraph(graph); });
  };
}

} // namespace passlens
