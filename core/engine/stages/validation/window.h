#pragma once

#include <mlir/IR/Operation.h>

#include <QStringList>

#include <optional>

namespace passlens {

/// How an op slides a window: the specification's names for its axes and its pads, and which
/// dimensions of the weight are the kernel.
struct Window {
  QStringList axes;
  QStringList pads;
  QStringList kernel;
  int firstKernelDimension = 0;
  /// It lies on the output, and its pads are named out_pad.
  bool isTransposed = false;
};

std::optional<Window> windowOf(mlir::Operation* op);

/// An attribute such as `stride`, or nothing if the op has none.
llvm::ArrayRef<int64_t> arrayOf(mlir::Operation* op, const char* name);

/// Nothing if it is not static.
std::optional<qint64> extentOf(mlir::Value tensor, int dimension);

} // namespace passlens
