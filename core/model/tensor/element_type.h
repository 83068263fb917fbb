#pragma once

#include "core/model/common/fields.h"

#include <QString>

namespace passlens {

/// In memory an element takes whole bytes: one for i1 and i4, eight for i48.
struct ElementType {
  /// `Integer` is MLIR's signless one, and is read as signed. `Finite` is f8E4M3FN, which has no
  /// infinity. `Raw` is NumPy's void type, which holds the bits of a float that NumPy lacks.
  enum class Kind { Bool, Integer, Unsigned, Raw, Float, Finite };

  Kind kind = Kind::Float;
  int bits = 32;
  /// Counts a float's fraction bits, without the hidden bit.
  int fractionBits = 23;

  static ElementType boolean() { return {Kind::Bool, 1, 0}; }
  static ElementType integer(int width, bool isUnsigned = false) {
    return {isUnsigned ? Kind::Unsigned : Kind::Integer, width, 0};
  }
  /// Returns f16, f32 or f64.
  static ElementType ieee(int width) {
    return {Kind::Float, width, width == 16 ? 10 : width == 32 ? 23 : 52};
  }

  bool isFloat() const { return kind >= Kind::Float; }
  int bytes() const;
  /// Returns false for i1, i4 and i48, which have bits to spare.
  bool fillsItsBytes() const { return bits == 8 * bytes(); }
  /// Returns the name as MLIR spells it.
  QString name() const;

  /// These give the range of an integer type. The greatest ui64 is taken to be that of i64.
  qint64 least() const;
  qint64 greatest() const;
  /// Returns the integer of this type that has the same low bits.
  qint64 wrapped(qint64 number) const;

  /// Returns the least positive normal number of a float type.
  double leastNormal() const;
  double greatestFinite() const;
  /// Returns the distance between neighbouring floats of this type around a number.
  double ulpAt(double number) const;
  /// These convert floats of 16 bits or fewer. Encoding rounds to nearest, ties to even.
  quint16 encode(double number) const;
  double decode(quint16 pattern) const;
  PASSLENS_FIELDS(ElementType, kind, bits, fractionBits)
};

} // namespace passlens
