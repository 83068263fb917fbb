#pragma once

#include "core/model/tensor/tensor.h"

#include <QStringList>

namespace passlens::test {

/// From "2x2xf32: 1 2 nan -inf", where the last number fills the rest.
inline Tensor tensorFrom(const QString& text) {
  QStringList extents = text.section(':', 0, 0).split('x');
  const QString element = extents.takeLast();
  const int bits =
      element.mid(element.indexOf(element[0] == 'f' || element[0] == 'b' ? 'f' : 'i') + 1).toInt();
  const ElementType type = element == "i1"     ? ElementType::boolean()
                           : element == "bf16" ? ElementType{ElementType::Kind::Float, 16, 7}
                           : element[0] == 'f' ? ElementType::ieee(bits)
                                               : ElementType::integer(bits, element[0] == 'u');
  Shape shape;
  for (const QString& extent : extents)
    shape += extent.toLongLong();
  Tensor tensor = Tensor::make(type, shape);
  const QStringList numbers = text.section(':', 1).split(' ', Qt::SkipEmptyParts);
  for (qint64 index = 0; index < tensor.count(); ++index) {
    const QString number = numbers.value(index, numbers.last());
    type.isFloat() ? tensor.setReal(index, number.toDouble())
                   : tensor.setInteger(index, number.toLongLong());
  }
  return tensor;
}

/// The same form, with every element.
inline QString wholeTextOf(const Tensor& tensor) {
  QString text = typeTextOf(tensor.shape, tensor.type) + ':';
  for (qint64 index = 0; index < tensor.count(); ++index)
    text += ' ' +
            (tensor.type.bits == 1 ? QString::number(tensor.integer(index)) : tensor.textAt(index));
  return text;
}

} // namespace passlens::test
