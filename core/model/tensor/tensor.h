#pragma once

#include "core/model/tensor/element_type.h"

#include <QList>

#include <span>
#include <vector>

namespace passlens {

using Shape = QList<qint64>;
using Reals = std::vector<double>;
using Integers = std::vector<qint64>;

qint64 countOf(const Shape& shape);
/// Returns the row-major strides, in elements.
Shape stridesOf(const Shape& shape);
Shape positionOf(qint64 index, const Shape& shape);
/// Whether `actual` has the extents that `declared` does not leave dynamic.
bool suits(const Shape& actual, const Shape& declared);
/// Formats a position as "[0, 2]".
QString textOf(const Shape& position);
/// Formats a type as "2x3xf32", with "?" for a negative extent.
QString typeTextOf(const Shape& shape, const ElementType& type);

/// A dense tensor in row-major order. Copies share their data.
struct Tensor {
  ElementType type;
  Shape shape;
  QByteArray data;

  /// Makes a tensor full of zeros.
  static Tensor make(ElementType type, const Shape& shape);
  /// Makes a tensor of a float type. Each number is rounded once.
  static Tensor of(ElementType type, const Shape& shape, std::span<const double> numbers);
  /// Makes a tensor of an integer type. Each number keeps its low bits.
  static Tensor of(ElementType type, const Shape& shape, std::span<const qint64> numbers);

  qint64 count() const { return data.size() / type.bytes(); }
  qsizetype rank() const { return shape.size(); }

  /// These read elements of any type as doubles.
  double real(qint64 index) const;
  Reals reals() const;
  /// These read the elements of an integer type.
  qint64 integer(qint64 index) const;
  Integers integers() const;
  void setReal(qint64 index, double number);
  void setInteger(qint64 index, qint64 number);

  /// Formats an element with enough digits to identify it, as "0.1", "-inf" or "true".
  QString textAt(qint64 index) const;
  PASSLENS_FIELDS(Tensor, type, shape, data)
};

/// Converts the elements as far as `type` can hold them. Both types are floats, or neither is.
Tensor converted(const Tensor& tensor, const ElementType& type);

/// Holds, for each axis of a result, the source offset in elements of each position on that axis.
using AxisOffsets = std::vector<Integers>;
/// An offset that stands for the filler.
inline constexpr qint64 outside = INT64_MIN;

/// Reads element (i, j, ...) of the result from source[offsets[0][i] + offsets[1][j] + ...].
Tensor gathered(ElementType type, const char* source, const AxisOffsets& offsets,
                const char* filler = nullptr);
/// Returns the offsets of a strided layout, where position i on an axis is at i times its stride.
AxisOffsets stridedOffsets(const Shape& shape, const Shape& strides);

} // namespace passlens
