#pragma once

#include "widgets/results/slice_model.h"

#include <QItemSelectionModel>
#include <QWidget>

namespace passlens {

/// A slice as colours: blue below zero, orange above, and red for what is not finite. It shares
/// the table's current element.
class HeatMap : public QWidget {
  Q_OBJECT

public:
  HeatMap(const SliceModel& slice, QItemSelectionModel& selection);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

private:
  QRectF plotArea() const;
  QImage pictureOf(QSize pixels, double reach) const;

  const SliceModel& slice_;
  QItemSelectionModel& selection_;
  /// The picture is null when it must be drawn again.
  QImage picture_;
};

} // namespace passlens
