#include "core/render/graph_file.h"

#include "core/render/dot_text.h"
#include "core/render/painter_canvas.h"
#include "core/render/svg_canvas.h"

#include <QBuffer>

namespace passlens {
namespace {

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

} // namespace

qreal pngScaleOf(const Scene& scene) {
  constexpr qreal mostPixels = 64e6;
  constexpr qreal longestSide = 32000;
  const QSizeF size = scene.bounds.size();
  return std::min({2.0, std::sqrt(mostPixels / (size.width() * size.height())),
                   longestSide / std::max(size.width(), size.height())});
}

QByteArray graphFileOf(ExportFormat format, const Scene& scene, const Badges& badges,
                       const Look& look) {
  if (format != ExportFormat::Svg)
    return format == ExportFormat::Dot ? dotTextOf(scene, badges, look)
                                       : pngOf(scene, badges, look);
  SvgCanvas canvas(scene.bounds);
  drawWhole(canvas, scene, badges, look);
  return canvas.finish();
}

} // namespace passlens
