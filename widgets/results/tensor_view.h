#pragma once

#include "core/model/common/side.h"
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

  /// A tensor of the same shape as the last keeps the slice and the current element.
  /// The titles name the two sides, which are both shown if they differ.
  void setTensor(const std::shared_ptr<const ShownTensor>& shown, const Both<QString>& titles);
  const std::shared_ptr<const ShownTensor>& shown() const { return slice_->shown(); }
  void goToElement(qint64 element);
  /// Returns the current element, as `SliceModel::describe` words it.
  QString currentText() const { return current_->text(); }

private:
  QWidget* makeTables();
  void makeAxisFields(const Shape& shape);
  void setAxis(int axis, bool isShown);
  void showSlice();

  SliceModel* slice_;
  QTableView* table_;
  QTableView* expectedTable_;
  Both<QLabel*> titles_;
  Histogram* histogram_;
  QHBoxLayout* axes_;
  QLabel* current_;
  QLabel* top_;
  std::shared_ptr<const ShownTensor> tensor_;
  /// Each field holds the position on an axis, or -1, which reads ":", if the axis is shown.
  QList<QSpinBox*> fields_;
  /// At most two axes are shown. The one that was chosen last is at the end.
  QList<int> shownAxes_;
};

} // namespace passlens
