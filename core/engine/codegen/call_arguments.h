#pragma once

#include "core/model/tensor/tensor.h"

#include <llvm/Support/MemoryBuffer.h>
#include <mlir/IR/BuiltinTypes.h>

namespace passlens {

using AlignedBytes = std::unique_ptr<llvm::WritableMemoryBuffer>;

/// Copies bytes to the start of a cache line, since a time depends on the alignment of its data.
AlignedBytes alignedCopyOf(QByteArrayView bytes, size_t alignment = 64);

/// The arguments of a lowered function, laid out as MLIR's lowering expects them.
class CallArguments {
public:
  /// `types` are those from before the lowering, which gave the function `loweredCount` arguments.
  /// Any beyond `inputs` are out-parameters. Throws an ExecutionFailure if they do not fit.
  CallArguments(mlir::TypeRange types, size_t loweredCount, const QList<Tensor>& inputs);

  /// Returns the address of each lowered argument.
  void** addresses() { return addresses_.data(); }
  /// Gives each input its first values again. Returns whether any had changed.
  bool restore();

private:
  void addBytes(QByteArrayView bytes);
  void addBuffer(mlir::Type type, const Tensor& input, bool isBare, bool isInput);

  std::vector<AlignedBytes> storage_;
  std::vector<void*> addresses_;
  std::vector<std::pair<char*, QByteArray>> originals_;
};

} // namespace passlens
