#pragma once

#include "core/model/fields.h"
#include "core/model/result.h"

#include <QList>

#include <bit>
#include <cfloat>
#include <optional>
#include <span>

namespace passlens {

/// A function that approximate-math replaces, and a range that shows its shape.
struct MathFunction {
  const char* name;
  float from;
  float to;
};
std::span<const MathFunction> mathFunctions();
/// Null for any other name.
const MathFunction* mathFunctionNamed(const QString& name);

/// Numbers the floats in order, so that neighbours differ by 1. -0 is -1, and +0 is 0.
inline qint32 ordinalOf(float number) {
  const auto bits = std::bit_cast<qint32>(number);
  return bits < 0 ? bits ^ INT32_MAX : bits;
}
inline float floatAt(qint32 ordinal) {
  return std::bit_cast<float>(ordinal < 0 ? ordinal ^ INT32_MAX : ordinal);
}

/// Finite floats, both ends included.
struct FloatRange {
  float from = -FLT_MAX;
  float to = FLT_MAX;

  qint64 count() const { return qint64{ordinalOf(to)} - ordinalOf(from) + 1; }

  /// Whether it spans so many magnitudes that a plot counts floats along its axis.
  bool isLogarithmic() const;
  /// On that axis.
  double positionOf(double number) const;
  float numberAt(double position) const;

  PASSLENS_FIELDS(FloatRange, from, to)
};

struct AccuracyRequest {
  QString function;
  FloatRange range;
  bool isExhaustive = false;
  /// The second argument of atan2.
  float x = 1;
  /// Scalars and libm on one thread, to check and to time the usual way against.
  bool isPlainLoop = false;
  PASSLENS_FIELDS(AccuracyRequest, function, range, isExhaustive, x, isPlainLoop)
};

struct Sample {
  float input = 0;
  /// In double precision.
  double expected = 0;
  float observed = 0;

  /// In units in the last place of the expected f32. Infinite if only one of the two is finite.
  double ulp() const;
  /// Whether it has the wrong class, is a zero of the wrong sign, or lacks 16 right bits.
  bool isWrong() const;
  PASSLENS_FIELDS(Sample, input, expected, observed)
};

struct SpecialValue {
  /// "least subnormal".
  QString kind;
  Sample sample;
  PASSLENS_FIELDS(SpecialValue, kind, sample)
};

struct Accuracy {
  AccuracyRequest request;
  qint64 inputs = 0;
  /// Of the inputs with normal results, if there are any.
  std::optional<Sample> worst;
  /// For each of a few hundred columns of a plot, its worst input, or else any.
  QList<Sample> columns;
  QList<SpecialValue> specialValues;
  /// Without compiling.
  double milliseconds = 0;

  /// "at most 4.1 ulp, at 5.8, in 4,194,304 inputs".
  QString description() const;
  PASSLENS_FIELDS(Accuracy, request, inputs, worst, columns, specialValues, milliseconds)
};

bool isNormalFloat(double number);
/// With as many digits as tell it from its neighbours: "0.1", "-0", "inf".
QString textOf(float number);

} // namespace passlens
