#include "widgets/problems/limit_bar.h"

#include "core/model/common/words.h"
#include "widgets/style/theme.h"

#include <QPainter>

namespace passlens {
namespace {

QString excessTextOf(qint64 value, qint64 maximum) {
  const double ratio = static_cast<double>(value) / static_cast<double>(maximum);
  return value - maximum < 10000 ? '+' + grouped(value - maximum)
                                 : QString::number(ratio, 'g', 3) + "×";
}

} // namespace

void paintLimitBar(QPainter& painter, const QRect& area, const Measure& measure) {
  if (!measure.value)
    return;
  // The limit is in the middle of every bar, so that bars can be compared.
  const double ratio = static_cast<double>(*measure.value) / static_cast<double>(measure.maximum);
  const int labelWidth = painter.fontMetrics().horizontalAdvance(" +0,000 ");
  const QRectF track(area.left(), area.center().y() - 3.0, area.width() - labelWidth, 8);
  const double limit = track.width() / 2;
  const QRectF excess(track.left() + limit, track.top(),
                      std::clamp((ratio - 1) * limit, 3.0, limit), track.height());

  painter.save();
  painter.fillRect(track, theme().tint(theme().faint, 0.16F));
  painter.fillRect(QRectF(track.topLeft(), QSizeF(limit, track.height())),
                   theme().tint(theme().accent, 0.6F));
  painter.fillRect(excess, theme().error);
  painter.fillRect(QRectF(excess.left() - 1, track.top() - 3, 1, track.height() + 6), theme().text);
  painter.setPen(theme().error);
  painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter,
                   excessTextOf(*measure.value, measure.maximum));
  painter.restore();
}

} // namespace passlens
