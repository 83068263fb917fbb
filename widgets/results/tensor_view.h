#pragma once

#include "widgets/inspector/histogram.h"
#include "widgets/results/heat_map.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>

namespace passlens {

/// A tensor as a table or a heat map of any slice, or as a histogram.
class TensorView : public QWidget {
  Q_OBJECT

public:
  TensorView();

  /// Another of the same shape keeps the slice and the current element.
  void setTensor(const std::shared_ptr<const ShownTensor>& shown);
  const std::shared_ptr<const ShownTensor>& shown() const { return slice_->shown(); }
  void goToElement(qint64 element);
  /// The current element, as `SliceModel::describe` has it.
  QString currentText() const { return current_->text(); }

private:
  void makeAxisFields(const Shape& shape);
  void setAxis(int axis, bool isShown);
  void showSlice();

  SliceModel* slice_;
  QTableView* table_;
  Histogram* histogram_;
  QHBoxLayout* axes_;
  QLabel* current_;
  std::shared_ptr<const ShownTensor> tensor_;
  /// For each axis a position, or -1, which reads ":", for one that is shown.
  QList<QSpinBox*> fields_;
  /// At most two, with the one that was chosen last at the end.
  QList<int> shownAxes_;
};

} // namespace passlens
