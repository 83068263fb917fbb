#pragma once

#include <mlir/Transforms/DialectConversion.h>

namespace passlens {

/// Reads the state of a running dialect conversion. A conversion leaves replaced ops and their uses
/// in the IR until it ends, and only its private records say which they are.
class ConversionState {
public:
  /// Returns whether libMLIR exports the private methods that this class calls.
  static bool isReadable();
  /// Returns nullopt unless the builder is a conversion's rewriter.
  static std::optional<ConversionState> of(const mlir::OpBuilder& builder);

  /// `op` is not dereferenced, so it may have been erased.
  bool hasReplaced(mlir::Operation* op) const;
  /// Returns the values that replace `value`, or `value` itself if it has not been replaced.
  llvm::SmallVector<mlir::Value> replacementOf(mlir::Value value) const;

private:
  using Records = mlir::detail::ConversionPatternRewriterImpl;

  explicit ConversionState(const Records* records) : records_(records) {}

  const Records* records_;
};

} // namespace passlens
