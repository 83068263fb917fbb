#pragma once

#include <mlir/IR/Builders.h>

namespace passlens {

/// A dialect conversion under way. It leaves the ops that it has replaced, and their uses, in the
/// IR until its end, and only its private records say which they are.
class ConversionState {
public:
  /// Whether libMLIR still exports what this reads.
  static bool isReadable();
  /// Nothing unless the builder is a conversion's rewriter.
  static std::optional<ConversionState> of(const mlir::OpBuilder& builder);

  /// The op may be gone.
  bool hasReplaced(mlir::Operation* op) const;
  /// What stands for a value now: itself, if nothing has replaced it.
  llvm::SmallVector<mlir::Value> replacementOf(mlir::Value value) const;

private:
  explicit ConversionState(const void* records) : records_(records) {}

  const void* records_;
};

} // namespace passlens
