#pragma once

#include <mlir/IR/Operation.h>

#include <QStringList>

#include <optional>

namespace passlens {

/// Describes an op's sliding window: the specification's names for its axes and its pads, and which
/// dimensions of the weight are the kernel.
struct Window {
  QStringList axes;
  QStringList pads;
  QStringList kernel;
  int firstKernelDimension = 0;
  /// Whether the window slides over the output, in which case the pads are named out_pad.
  bool isTransposed = false;
};

std::optional<Window> windowOf(mlir::Operation* op);

/// Returns an array attribute such as `stride`, or an empty array if the op has none.
llvm::ArrayRef<int64_t> arrayOf(mlir::Operation* op, const char* name);

/// Returns nullopt unless the dimension is static.
std::optional<qint64> extentOf(mlir::Value tensor, int dimension);

} // namespace passlens
