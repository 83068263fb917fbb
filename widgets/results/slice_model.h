#pragma once

#include "core/model/tensor/comparison.h"
#include "core/model/tensor/distribution.h"

#include <QAbstractTableModel>

#include <memory>

namespace passlens {

/// A tensor, and perhaps what it is compared with. It is made off the window's thread.
struct ShownTensor {
  /// If the judge has cleared the tensor, no element is wrong, whatever the allowance says.
  ShownTensor(Tensor own, std::optional<Allowance> other, bool isCleared);

  bool isWrong(qint64 index) const {
    return comparison.wrongCount > 0 && allowance->excessAt(tensor, index) > 1;
  }
  /// Returns the element, or its difference from the expected one if there is a comparison.
  double plotted(qint64 index) const;

  Tensor tensor;
  /// Both are set only if the shapes are the same.
  std::optional<Tensor> expected;
  std::optional<Allowance> allowance;
  Comparison comparison;
  Distribution values;
  /// This is the distribution of the `plotted` values.
  Distribution plot;
  /// The flat indices of the largest numbers, largest first.
  QList<qint64> top;
};

/// Two axes of a tensor, with the others held at one position. An axis of -1 is none. A slice that
/// is one long vector is wrapped into rows.
class SliceModel : public QAbstractTableModel {
  Q_OBJECT

public:
  using QAbstractTableModel::QAbstractTableModel;
  /// Gives the text of the element that a cell is compared with.
  static constexpr int expectedRole = Qt::UserRole;

  const std::shared_ptr<const ShownTensor>& shown() const { return shown_; }
  void setSlice(std::shared_ptr<const ShownTensor> shown, int rowAxis, int columnAxis,
                const Shape& position);
  /// Returns a cell's flat index in the tensor, or -1 past the end of a wrapped vector.
  qint64 elementAt(int row, int column) const;
  /// The element must be in the slice.
  QModelIndex indexOf(qint64 element) const;
  bool isWrapped() const { return wrappedLength_ > 0; }
  /// Returns a text such as "[0, 2]: 1.5, expected 1.25".
  QString describe(qint64 element) const;

  int rowCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : extents_[0];
  }
  int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : extents_[1];
  }
  Qt::ItemFlags flags(const QModelIndex& index) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  std::shared_ptr<const ShownTensor> shown_;
  qint64 start_ = 0;
  qint64 wrappedLength_ = 0;
  std::array<int, 2> extents_{};
  std::array<qint64, 2> strides_{};
};

} // namespace passlens
