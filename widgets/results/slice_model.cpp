#include "widgets/results/slice_model.h"

#include "widgets/style/theme.h"

namespace passlens {

ShownTensor::ShownTensor(Tensor own, std::optional<Allowance> other, bool isCleared)
    : tensor(std::move(own)),
      comparison{.isSameShape = !other || other->expected().shape == tensor.shape},
      values(distributionOf(tensor)), plot(values) {
  constexpr qsizetype mostOnTop = 5;
  for (qint64 index = 0; index < tensor.count(); ++index) {
    const double number = tensor.real(index);
    if (std::isnan(number) || (top.size() == mostOnTop && number <= tensor.real(top.last())))
      continue;
    top.insert(std::ranges::find_if(top, [&](qint64 held) { return tensor.real(held) < number; }),
               index);
    top.resize(std::min(top.size(), mostOnTop));
  }
  if (!other || !comparison.isSameShape)
    return;
  expected = other->expected();
  allowance = std::move(other);
  comparison = allowance->compare(tensor);
  comparison.wrongCount = isCleared ? 0 : comparison.wrongCount;
  Reals errors(tensor.count());
  for (qint64 index = 0; index < tensor.count(); ++index)
    errors[index] = plotted(index);
  plot = distributionOf(Tensor::of(ElementType::ieee(64), tensor.shape, errors));
}

double ShownTensor::plotted(qint64 index) const {
  if (!expected)
    return tensor.real(index);
  return allowance->excessAt(tensor, index) == 0 ? 0 : tensor.real(index) - expected->real(index);
}

void SliceModel::setSlice(std::shared_ptr<const ShownTensor> shown, int rowAxis, int columnAxis,
                          const Shape& position) {
  // Rows and columns are capped, since a header view allocates memory for each section.
  constexpr qint64 mostSections = 1 << 22;
  beginResetModel();
  shown_ = std::move(shown);
  const Shape& shape = shown_->tensor.shape;
  const Shape strides = stridesOf(shape);
  start_ = 0;
  for (int axis = 0; axis < shape.size(); ++axis)
    start_ += axis == rowAxis || axis == columnAxis ? 0 : position[axis] * strides[axis];
  for (size_t side = 0; const int axis : {rowAxis, columnAxis}) {
    extents_[side] = shown_->tensor.count() == 0
                         ? 0
                         : static_cast<int>(std::min(shape.value(axis, 1), mostSections));
    strides_[side++] = strides.value(axis);
  }
  constexpr int longestLine = 32;
  constexpr int wrappedColumns = 5;
  const size_t along = extents_[0] > extents_[1] ? 0 : 1;
  wrappedLength_ = extents_[along] > longestLine && extents_[1 - along] == 1 ? extents_[along] : 0;
  if (isWrapped()) {
    extents_ = {(extents_[along] + wrappedColumns - 1) / wrappedColumns, wrappedColumns};
    strides_ = {wrappedColumns * strides_[along], strides_[along]};
  }
  endResetModel();
}

qint64 SliceModel::elementAt(int row, int column) const {
  return isWrapped() && (qint64{row} * extents_[1]) + column >= wrappedLength_
             ? -1
             : start_ + (row * strides_[0]) + (column * strides_[1]);
}

QModelIndex SliceModel::indexOf(qint64 element) const {
  const qint64 row = strides_[0] > 0 ? (element - start_) / strides_[0] : 0;
  const qint64 column =
      strides_[1] > 0 ? (element - start_ - (row * strides_[0])) / strides_[1] : 0;
  return index(static_cast<int>(row), static_cast<int>(column));
}

Qt::ItemFlags SliceModel::flags(const QModelIndex& index) const {
  return elementAt(index.row(), index.column()) < 0 ? Qt::NoItemFlags
                                                    : QAbstractTableModel::flags(index);
}

QString SliceModel::describe(qint64 element) const {
  if (element < 0)
    return {};
  return textOf(positionOf(element, shown_->tensor.shape)) + ": " + shown_->tensor.textAt(element) +
         (shown_->expected ? ", expected " + shown_->expected->textAt(element) : "");
}

QVariant SliceModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || elementAt(index.row(), index.column()) < 0)
    return {};
  const qint64 element = elementAt(index.row(), index.column());
  if (role == Qt::DisplayRole)
    return (shown_->isWrong(element) ? "≠ " : "") + shown_->tensor.textAt(element);
  if (role == expectedRole && shown_->expected)
    return shown_->expected->textAt(element);
  if (role == Qt::ToolTipRole)
    return describe(element);
  if (role == Qt::TextAlignmentRole)
    return (Qt::AlignRight | Qt::AlignVCenter).toInt();
  if (role == Qt::BackgroundRole && shown_->isWrong(element))
    return theme().tint(theme().error, 0.18F);
  return {};
}

QVariant SliceModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole)
    return {};
  if (!isWrapped())
    return section;
  return orientation == Qt::Vertical ? QString::number(section * extents_[1])
                                     : QString("+%1").arg(section);
}

} // namespace passlens
