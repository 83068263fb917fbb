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
/// In elements, for rows that follow each other.
Shape stridesOf(const Shape& shape);
Shape positionOf(qint64 index, const Shape& shape);
/// Whether `actual` has the extents that `declared` does not leave dynamic.
bool suits(const Shape& actual, const Shape& declared);
/// "[0, 2]".
QString textOf(const Shape& position);
/// "2x3xf32", with "?" for a negative extent.
QString typeTextOf(const Shape& shape, const ElementType& type);

/// Numbers in rows that follow each other. Copies share their data.
struct Tensor {
  ElementType type;
  Shape shape;
  QByteArray data;

  /// Full of zeros.
  static Tensor make(ElementType type, const Shape& shape);
  /// For a float type. Each is rounded once.
  static Tensor of(ElementType type, const Shape& shape, std::span<const double> numbers);
  /// For an integer type. Each keeps its low bits.
  static Tensor of(ElementType type, const Shape& shape, std::span<const qint64> numbers);

  qint64 count() const { return data.size() / type.bytes(); }
  qsizetype rank() const { return shape.size(); }

  /// Of any type.
  double real(qint64 index) const;
  Reals reals() const;
  /// Of an integer type.
  qint64 integer(qint64 index) const;
  Integers integers() const;
  void setReal(qint64 index, double number);
  void setInteger(qint64 index, qint64 number);

  /// With as many digits as tell it from its neighbours: "0.1", "-inf", "true".
  QString textAt(qint64 index) const;
  PASSLENS_FIELDS(Tensor, type, shape, data)
};

/// The same numbers, as far as the other type holds them. Both are floats, or neither.
Tensor converted(const Tensor& tensor, const ElementType& type);

/// For each axis of a result, where each of its positions lies in a source, in elements.
using AxisOffsets = std::vector<Integers>;
/// An offset that stands for the filler.
inline constexpr qint64 outside = INT64_MIN;

/// Reads element (i, j, ...) of the result from source[offsets[0][i] + offsets[1][j] + ...].
Tensor gathered(ElementType type, const char* source, const AxisOffsets& offsets,
                const char* filler = nullptr);
/// The usual offsets: so many positions, a stride apart.
AxisOffsets stridedOffsets(const Shape& shape, const Shape& strides);

} // namespace passlens
