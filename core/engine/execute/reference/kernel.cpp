#include "core/engine/execute/reference/kernel.h"

namespace passlens::reference {

qsizetype Call::axis() const {
  const qint64 axis = attributes["axis"].toLongLong();
  illegalIf(axis < 0 || axis >= inputs[0].rank(), "its axis is not one of its input's");
  return axis;
}

const Tensor& Call::ranked(qsizetype index, qsizetype rank) const {
  if (inputs[index].rank() != rank)
    illegal(
        QString("operand %1 has rank %2, not %3").arg(index).arg(inputs[index].rank()).arg(rank));
  return inputs[index];
}

const Tensor& Call::single(qsizetype index) const {
  if (inputs[index].count() != 1)
    illegal(QString("operand %1 must have one element").arg(index));
  return inputs[index];
}

Shape Call::shapeAt(qsizetype index) const {
  const Integers numbers = inputs[index].integers();
  return {numbers.begin(), numbers.end()};
}

qint64 outputExtent(qint64 dividend, qint64 divisor) {
  illegalIf(divisor < 1 || dividend < 0, "its window does not fit its input");
  illegalIf(dividend % divisor != 0, "its strides do not end at the edge of its input");
  return (dividend / divisor) + 1;
}

Kernel kernelNamed(const QString& name) {
  static const Kernels kernels = [] {
    Kernels all;
    for (const auto add :
         {addElementwise, addConversions, addConvolutions, addWindows, addReductions, addMovement})
      add(all);
    return all;
  }();
  return kernels.value(name);
}

} // namespace passlens::reference
