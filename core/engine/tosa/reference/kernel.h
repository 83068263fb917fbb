#pragma once

#include "core/engine/tosa/spec/rules.h"

#include <QHash>
#include <QVariant>

#include <cmath>
#include <functional>

// TOSA's operators as version 1.0.2 of its specification defines them. Nothing here includes MLIR,
// whose lowering and folders are what the reference is there to judge. Integers are exact. Floats
// are computed in double, and rounded once for each op.

namespace passlens::reference {

/// A kernel throws this when it cannot execute an op.
struct Refusal {
  /// The flag is true for a failed REQUIRE of the specification, and false for an ERROR_IF.
  bool isUnpredictable;
  QString cause;
};

[[noreturn]] inline void unpredictable(const QString& cause) {
  throw Refusal{true, cause};
}
[[noreturn]] inline void illegal(const QString& cause) {
  throw Refusal{false, cause};
}

inline void illegalIf(bool isWrong, const char* cause) {
  if (isWrong)
    illegal(cause);
}

/// Returns `number`, or throws an unpredictable Refusal if it overflows the type.
inline qint64 fitting(__int128 number, const ElementType& type) {
  const __int128 greatest =
      type == ElementType::integer(64, true) ? __int128{UINT64_MAX} : type.greatest();
  if (number < type.least() || number > greatest)
    unpredictable(QString::number(static_cast<double>(number), 'f', 0) + " overflows " +
                  type.name());
  return static_cast<qint64>(number);
}

/// One execution of an op, whose inputs have passed `spec::violationsOf`.
struct Call {
  QList<Tensor> inputs;
  /// Each value is a number, a Shape, or the name of an enumerator.
  QVariantHash attributes;
  ElementType resultType;

  const Tensor& operator[](qsizetype index) const { return inputs[index]; }
  Shape list(const char* name) const { return attributes[name].value<Shape>(); }
  bool flag(const char* name) const { return attributes[name].toBool(); }
  bool is(const char* name, const char* enumerator) const {
    return attributes[name].toString() == enumerator;
  }
  qsizetype axis() const { return attributes["axis"].toLongLong(); }
  /// Returns the values of an input that is a !tosa.shape.
  Shape shapeAt(qsizetype index) const;
};

using Tensors = QList<Tensor>;
using Kernel = std::function<Tensors(const Call&)>;
/// Maps an op's name, without "tosa.", to its kernel.
using Kernels = QHash<QString, Kernel>;

/// Returns an empty kernel for an op that the specification gives no meaning. The caller handles
/// control flow, constants and variables.
Kernel kernelNamed(const QString& name);
/// Refuses inputs with which the op breaks a rule of the specification, and else runs the kernel.
Tensors apply(const Kernel& kernel, spec::Op op, const Tensors& inputs);

/// Computes the specification's apply_scale_32, or apply_scale_16 unless `isScale32`.
qint64 applyScale(qint64 value, qint64 multiplier, qint64 shift, bool isScale32, bool roundsTwice);
/// Scales without `applyScale`'s range checks, as MLIR's tosa.apply_scale does, which mul uses too.
__int128 scaledUnchecked(qint64 value, qint64 multiplier, qint64 shift, bool roundsTwice);

/// Returns the greater or the lesser value. A NaN wins unless `ignoresNan` is set.
template <class T>
T extremeOf(T one, T other, bool isMaximum, bool ignoresNan) {
  if constexpr (std::is_floating_point_v<T>)
    if (std::isnan(one) || std::isnan(other))
      return std::isnan(one) == ignoresNan ? other : one;
  return (one >= other) == isMaximum ? one : other;
}

void addElementwise(Kernels& kernels);
void addConversions(Kernels& kernels);
void addConvolutions(Kernels& kernels);
void addWindows(Kernels& kernels);
void addReductions(Kernels& kernels);
void addMovement(Kernels& kernels);

} // namespace passlens::reference
