#pragma once

#include "core/engine/execute/jit.h"

namespace passlens {

/// What approximate-math makes of one function, compiled beside that function in double precision.
class MathKernel {
public:
  /// A call may read and write up to a multiple of this.
  static constexpr qint64 lanes = 16;

  /// Throws an ExecutionFailure.
  MathKernel(mlir::MLIRContext& context, const QString& function, bool isScalar);

  /// `x` is the second argument of atan2. For UBSan, see `Runtime::run`.
  __attribute__((no_sanitize("function"))) void
  operator()(const float* inputs, float x, float* observed, double* expected, qint64 count) const {
    using Entry = void (*)(const float*, float, float*, double*, qint64);
    reinterpret_cast<Entry>(compiled_.entry)(inputs, x, observed, expected, count);
  }

private:
  Compiled compiled_;
};

} // namespace passlens
