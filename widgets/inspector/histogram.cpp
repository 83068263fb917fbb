#include "widgets/inspector/histogram.h"

#include "widgets/style/theme.h"

#include <QPainter>

namespace passlens {

Histogram::Histogram(Distribution values) {
  setAccessibleName("Histogram");
  setValues(std::move(values));
}

void Histogram::setValues(Distribution values, const QString& caption) {
  caption_ = caption;
  values_ = std::move(values);
  setAccessibleDescription(summaryOf(values_));
  update();
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
  if (values_.bins.isEmpty())
    return;
  QPainter painter(this);
  const QRect inner = rect().adjusted(6, 4, -8, -1);
  const QRectF plot = inner.adjusted(0, 0, 0, -fontMetrics().height() - 2);
  const auto tallest = static_cast<qreal>(std::ranges::max(values_.bins));
  const qreal step = plot.width() / static_cast<qreal>(values_.bins.size());
  for (qreal left = plot.left(); const qint64 count : values_.bins) {
    // A bin with one outlier must not vanish.
    const qreal height =
        count == 0 ? 0 : std::max(1.5, plot.height() * static_cast<qreal>(count) / tallest);
    painter.fillRect(QRectF(left, plot.bottom() - height, step - 1, height),
                     theme().tint(theme().accent, 0.75F));
    left += step;
  }
  painter.fillRect(QRectF(plot.bottomLeft(), QSizeF(plot.width(), 1)), theme().border);
  painter.setPen(theme().faint);
  painter.drawText(inner, Qt::AlignLeft | Qt::AlignBottom, brief(values_.minimum));
  painter.drawText(inner, Qt::AlignHCenter | Qt::AlignBottom, caption_);
  painter.drawText(inner, Qt::AlignRight | Qt::AlignBottom, brief(values_.maximum));
}

} // namespace passlens
