#pragma once

#include "core/model/math/accuracy.h"

#include <QWidget>

class QCustomPlot;

namespace passlens {

/// A function and its approximation, above the error in ulp. The wheel zooms, and a drag pans.
class AccuracyPlot : public QWidget {
  Q_OBJECT

public:
  AccuracyPlot();

  void setAccuracy(const Accuracy& accuracy);
  /// Marks the range of the values that reach a model's op.
  void setBand(std::optional<FloatRange> band);
  /// Zooms around the middle of the plot.
  void zoomBy(double factor);
  QByteArray svg();

signals:
  /// The user has moved to a range that is not sampled yet.
  void rangeChosen(passlens::FloatRange range);

protected:
  void changeEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void draw();

  QCustomPlot* plot_;
  Accuracy accuracy_;
  std::optional<FloatRange> band_;
  bool isDrawing_ = false;
};

} // namespace passlens
