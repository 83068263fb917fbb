#include "core/model/tensor/element_type.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <utility>

namespace passlens {
namespace {

int exponentBiasOf(const ElementType& type) {
  return (1 << (type.bits - type.fractionBits - 2)) - 1;
}

/// Returns the first bit pattern, without its sign, that is not a finite number.
int firstNonFiniteOf(const ElementType& type) {
  const int all = (1 << (type.bits - 1)) - 1;
  return type.kind == ElementType::Kind::Finite ? all
                                                : all >> type.fractionBits << type.fractionBits;
}

} // namespace

int ElementType::bytes() const {
  return static_cast<int>(std::bit_ceil((bits + 7U) / 8));
}

QString ElementType::name() const {
  if (kind == Kind::Raw)
    return "void" + QString::number(bits);
  if (!isFloat())
    return (kind == Kind::Unsigned ? "ui" : "i") + QString::number(bits);
  if (bits == 8)
    return kind == Kind::Finite ? "f8E4M3FN" : "f8E5M2";
  return (fractionBits == 7 ? "bf" : "f") + QString::number(bits);
}

qint64 ElementType::least() const {
  return kind == Kind::Integer ? -greatest() - 1 : 0;
}

qint64 ElementType::greatest() const {
  return INT64_MAX >> std::max(0, (kind == Kind::Integer ? 64 : 63) - bits);
}

qint64 ElementType::wrapped(qint64 number) const {
  const quint64 raised = static_cast<quint64>(number) << (64 - bits);
  return kind == Kind::Integer ? static_cast<qint64>(raised) >> (64 - bits)
                               : static_cast<qint64>(raised >> (64 - bits));
}

double ElementType::leastNormal() const {
  return std::ldexp(1.0, 1 - exponentBiasOf(*this));
}

double ElementType::greatestFinite() const {
  return bits == 64 ? DBL_MAX : bits == 32 ? FLT_MAX : decode(firstNonFiniteOf(*this) - 1);
}

double ElementType::ulpAt(double number) const {
  return std::isfinite(number)
             ? std::ldexp(1.0, std::ilogb(std::max(std::abs(number), leastNormal())) - fractionBits)
             : 0;
}

quint16 ElementType::encode(double number) const {
  const int sign = std::signbit(number) ? 1 << (bits - 1) : 0;
  if (std::isnan(number))
    return sign | firstNonFiniteOf(*this) | 1 << (fractionBits - 1);
  const double magnitude = std::abs(number);
  if (std::isinf(number))
    return sign | firstNonFiniteOf(*this);
  const int exponent = std::ilogb(std::max(magnitude, leastNormal()));
  // The hidden bit adds one to the exponent's field, and so does a carry out of the fraction.
  const qint64 pattern = (qint64{exponent + exponentBiasOf(*this) - 1} << fractionBits) +
                         std::llrint(std::ldexp(magnitude, fractionBits - exponent));
  return sign | std::min<qint64>(pattern, firstNonFiniteOf(*this));
}

double ElementType::decode(quint16 pattern) const {
  const int magnitude = pattern & ((1 << (bits - 1)) - 1);
  const int field = std::max(1, magnitude >> fractionBits);
  double number = std::ldexp(magnitude - ((field - 1) << fractionBits),
                             field - exponentBiasOf(*this) - fractionBits);
  if (magnitude >= firstNonFiniteOf(*this))
    number = magnitude == firstNonFiniteOf(*this) && kind == Kind::Float ? HUGE_VAL : NAN;
  return std::cmp_equal(pattern, magnitude) ? number : -number;
}

} // namespace passlens
