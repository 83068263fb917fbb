#pragma once

#include "core/engine/execute/jit.h"

namespace passlens {

/// Holds compiled code for one function's approximation and for its double-precision reference.
class MathKernel {
public:
  /// A call may read and write past `count`, up to the next multiple of this number.
  static constexpr qint64 lanes = 16;

  /// Throws an ExecutionFailure if the kernel cannot be compiled.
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
