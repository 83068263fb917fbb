#pragma once

#include "core/engine/math/math_kernel.h"
#include "core/model/math/accuracy.h"

namespace passlens {

/// Measures approximations, and keeps each one compiled for the next request.
class AccuracyMeter {
public:
  AccuracyMeter();

  /// `progress` is called now and then, from any thread, with a share from 0 to 1.
  Result<Accuracy> measure(
      const AccuracyRequest& request, const std::function<void(double)>& progress = [](double) {});

private:
  std::unique_ptr<mlir::MLIRContext> context_;
  std::map<std::pair<QString, bool>, MathKernel> kernels_;
};

} // namespace passlens
