#pragma once

#include "core/engine/spec/rules.h"

#include <QHash>
#include <QVariant>

#include <cmath>
#include <functional>

// TOSA's operators as version 1.0.2 of its specification defines them. Nothing here includes MLIR,
// whose lowering and folders are what the reference is there to judge. Integers are exact. Floats
// are computed in double, and rounded once for each op.

namespace passlens::reference {

/// Thrown by a kernel.
struct Refusal {
  /// The specification's REQUIRE, as against its ERROR_IF.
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

/// The number, which must fit the type.
inline qint64 fitting(__int128 number, const ElementType& type) {
  const __int128 greatest =
      type == ElementType::integer(64, true) ? __int128{UINT64_MAX} : type.greatest();
  if (number < type.least() || number > greatest)
    unpredictable(QString::number(static_cast<double>(number), 'f', 0) + " overflows " +
                  type.name());
  return static_cast<qint64>(number);
}

/// One execution of an op, which keeps the rules of `spec::violationsOf`.
struct Call {
  QList<Tensor> inputs;
  /// A number, a Shape, or the name of an enumerator.
  QVariantHash attributes;
  ElementType resultType;

  const Tensor& operator[](qsizetype index) const { return inputs[index]; }
  Shape list(const char* name) const { return attributes[name].value<Shape>(); }
  bool flag(const char* name) const { return attributes[name].toBool(); }
  bool is(const char* name, const char* enumerator) const {
    return attributes[name].toString() == enumerator;
  }
  qsizetype axis() const { return attributes["axis"].toLongLong(); }
  /// An input that is a !tosa.shape.
  Shape shapeAt(qsizetype index) const;
};

using Tensors = QList<Tensor>;
using Kernel = std::function<Tensors(const Call&)>;
/// By the op's name, without "tosa.".
using Kernels = QHash<QString, Kernel>;

/// Empty for an op that the specification gives no meaning. Control flow, constants and variables
/// are the business of whoever runs the program.
Kernel kernelNamed(const QString& name);
/// Refuses inputs with which the op breaks a rule of the specification, and else runs the kernel.
Tensors apply(const Kernel& kernel, spec::Op op, const Tensors& inputs);

/// The specification's apply_scale_32, or for a narrow multiplier apply_scale_16.
qint64 applyScale(qint64 value, qint64 multiplier, qint64 shift, bool isScale32, bool roundsTwice);
/// Its arithmetic without its limits. This is MLIR's tosa.apply_scale, which lowers mul too.
__int128 scaledUnchecked(qint64 value, qint64 multiplier, qint64 shift, bool roundsTwice);

/// The greater, or the lesser. A NaN wins unless it is to be ignored.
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
