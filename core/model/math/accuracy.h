#pragma once

#include "core/model/common/fields.h"
#include "core/model/common/result.h"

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
/// Returns null for a function that approximate-math does not replace.
const MathFunction* mathFunctionNamed(const QString& name);

/// Numbers the floats in order, so that neighbours differ by 1. -0 is -1, and +0 is 0.
inline qint32 ordinalOf(float number) {
  const auto bits = std::bit_cast<qint32>(number);
  return bits < 0 ? bits ^ INT32_MAX : bits;
}
inline float floatAt(qint32 ordinal) {
  return std::bit_cast<float>(ordinal < 0 ? ordinal ^ INT32_MAX : ordinal);
}

/// A range of finite floats that includes both ends.
struct FloatRange {
  float from = -FLT_MAX;
  float to = FLT_MAX;

  qint64 count() const { return qint64{ordinalOf(to)} - ordinalOf(from) + 1; }

  /// Whether the range spans so many magnitudes that a plot's axis uses float ordinals.
  bool isLogarithmic() const;
  /// These convert between a number and its position on the plot's axis.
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
  /// Uses scalar code and libm on one thread, as a reference for results and timing.
  bool isPlainLoop = false;
  PASSLENS_FIELDS(AccuracyRequest, function, range, isExhaustive, x, isPlainLoop)
};

struct Sample {
  float input = 0;
  /// The expected result is computed in double precision.
  double expected = 0;
  float observed = 0;

  /// Returns the error in ulps of the expected f32. It is infinite if only one result is finite.
  double ulp() const;
  /// Whether the result has the wrong class, is a zero of the wrong sign, or lacks 16 right bits.
  bool isWrong() const;
  PASSLENS_FIELDS(Sample, input, expected, observed)
};

struct SpecialValue {
  /// The kind is a label such as "least subnormal".
  QString kind;
  Sample sample;
  PASSLENS_FIELDS(SpecialValue, kind, sample)
};

struct Accuracy {
  AccuracyRequest request;
  qint64 inputs = 0;
  /// The worst sample among the inputs with normal results, if there are any.
  std::optional<Sample> worst;
  /// Each of a plot's few hundred columns holds its worst sample, or else any sample.
  QList<Sample> columns;
  QList<SpecialValue> specialValues;
  /// The time excludes compilation.
  double milliseconds = 0;

  /// Returns text such as "at most 4.1 ulp, at 5.8 (... for ...), in 4,194,304 inputs".
  QString description() const;
  PASSLENS_FIELDS(Accuracy, request, inputs, worst, columns, specialValues, milliseconds)
};

bool isNormalFloat(double number);
/// Formats a float with the fewest digits that identify it, as "0.1", "-0" or "inf".
QString textOf(float number);

} // namespace passlens
