#include "widgets/results/slice_model.h"

#include "widgets/style/theme.h"

namespace passlens {

ShownTensor::ShownTensor(Tensor own, std::optional<Allowance> other, bool isCleared)
    : tensor(std::move(own)),
      comparison{.isSameShape = !other || other->expected().shape == tensor.shape},
      values(distributionOf(tensor)), plot(values) {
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
  endResetModel();
}

QString SliceModel::describe(qint64 element) const {
  return textOf(positionOf(element, shown_->tensor.shape)) + ": " + shown_->tensor.textAt(element) +
         (shown_->expected ? ", expected " + shown_->expected->textAt(element) : "");
}

QVariant SliceModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid())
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

QVariant SliceModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
  return role == Qt::DisplayRole ? section : QVariant();
}

} // namespace passlens
