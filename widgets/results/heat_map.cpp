#include "widgets/results/heat_map.h"

#include "widgets/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace passlens {
namespace {

QColor heatOf(double number, double reach) {
  if (!std::isfinite(number))
    return theme().error;
  return theme().tint(number < 0 ? theme().accent : theme().warning,
                      reach > 0 ? static_cast<float>(std::abs(number) / reach) : 0);
}

} // namespace

HeatMap::HeatMap(const SliceModel& slice, QItemSelectionModel& selection)
    : slice_(slice), selection_(selection) {
  setAccessibleName("Heat map");
  connect(&slice, &SliceModel::modelReset, this, [this] {
    picture_ = {};
    update();
  });
  connect(&selection, &QItemSelectionModel::currentChanged, this, qOverload<>(&QWidget::update));
}

QRectF HeatMap::plotArea() const {
  const QRectF room = rect().adjusted(10, 10, -10, -fontMetrics().height() - 20);
  // Cells are square, unless that would make the plot as thin as a line.
  const QSizeF size = QSizeF(slice_.columnCount(), slice_.rowCount())
                          .scaled(room.size(), Qt::KeepAspectRatio)
                          .expandedTo({80, 60})
                          .boundedTo(room.size());
  return {room.center() - QPointF(size.width() / 2, size.height() / 2), size};
}

/// A pixel shows the largest of its elements, so that one wrong element is never lost.
QImage HeatMap::pictureOf(QSize pixels, double reach) const {
  pixels = pixels.boundedTo({slice_.columnCount(), slice_.rowCount()}).expandedTo({1, 1});
  Reals largest(static_cast<size_t>(pixels.width()) * pixels.height());
  for (int row = 0; row < slice_.rowCount(); ++row) {
    for (int column = 0; column < slice_.columnCount(); ++column) {
      double& kept = largest[(qint64{row} * pixels.height() / slice_.rowCount() * pixels.width()) +
                             (qint64{column} * pixels.width() / slice_.columnCount())];
      const qint64 element = slice_.elementAt(row, column);
      if (const double number = element < 0 ? 0 : slice_.shown()->plotted(element);
          std::isnan(number) || std::abs(number) > std::abs(kept))
        kept = number;
    }
  }
  QImage picture(pixels, QImage::Format_RGB32);
  for (int index = 0; const double number : largest) {
    picture.setPixelColor(index % pixels.width(), index / pixels.width(), heatOf(number, reach));
    ++index;
  }
  picture.setText("base", theme().base.name());
  return picture;
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().base);
  if (slice_.rowCount() == 0)
    return;
  const QRectF area = plotArea();
  const double reach = std::max(-slice_.shown()->plot.minimum, slice_.shown()->plot.maximum);
  if (picture_.text("base") != theme().base.name() || picture_.width() > area.width() ||
      picture_.height() > area.height())
    picture_ = pictureOf(area.size().toSize() - QSize(1, 1), reach);
  painter.drawImage(area, picture_);
  painter.setPen(theme().border);
  painter.drawRect(area);
  if (const QModelIndex current = selection_.currentIndex(); current.isValid()) {
    const QSizeF cell(area.width() / slice_.columnCount(), area.height() / slice_.rowCount());
    painter.setPen(QPen(theme().text, 1.5));
    painter.drawRect(QRectF(area.topLeft() + QPointF(current.column() * cell.width(),
                                                     current.row() * cell.height()),
                            cell)
                         .adjusted(-1, -1, 1, 1));
  }

  const QRectF legend((width() / 2.0) - 60, height() - fontMetrics().height() - 6, 120,
                      fontMetrics().height());
  QLinearGradient scale(legend.topLeft(), legend.topRight());
  scale.setStops({{0, heatOf(-1, 1)}, {0.5, heatOf(0, 1)}, {1, heatOf(1, 1)}});
  painter.fillRect(legend.adjusted(0, 3, 0, -3), scale);
  painter.setPen(theme().faint);
  painter.drawText(legend.translated(-128, 0).adjusted(-200, 0, 0, 0), Qt::AlignRight,
                   (slice_.shown()->expected ? "Difference:  " : "") +
                       brief(reach > 0 ? -reach : 0));
  painter.drawText(legend.translated(128, 0).adjusted(0, 0, 200, 0), Qt::AlignLeft,
                   brief(reach) + (slice_.shown()->plot.nonFinite > 0 ? "   red: not finite" : ""));
}

void HeatMap::mouseMoveEvent(QMouseEvent* event) {
  const QRectF area = plotArea();
  const QPointF within = event->position() - area.topLeft();
  if (area.contains(event->position()))
    selection_.setCurrentIndex(
        slice_.index(static_cast<int>(within.y() / area.height() * slice_.rowCount()),
                     static_cast<int>(within.x() / area.width() * slice_.columnCount())),
        QItemSelectionModel::ClearAndSelect);
}

} // namespace passlens
