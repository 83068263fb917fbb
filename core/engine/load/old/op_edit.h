#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/finding.h"

#include <mlir/IR/Builders.h>

namespace passlens {

using Numbers = llvm::SmallVector<int64_t>;

/// Thrown by a rule for an op that it cannot upgrade.
struct Obstacle {
  FindingKind kind;
  QString message;
};

/// An op of a stand-in context, with the means to change it. What is built stands before the op,
/// and has its place in the user's file.
class OpEdit {
public:
  OpEdit(mlir::Operation* op, SourcePositions& positions);

  mlir::Operation* op() const { return op_; }
  mlir::Operation* operator->() const { return op_; }
  mlir::OpBuilder& builder() { return builder_; }

  /// Each is an obstacle if there is no such tensor.
  mlir::ShapedType typeOf(unsigned operand) const;
  mlir::ShapedType resultType() const;
  /// The element type, or a quantized one's storage.
  static mlir::Type storageOf(mlir::ShapedType type);

  /// An attribute's integers, however it holds them. An obstacle if it is missing.
  Numbers numbersOf(llvm::StringRef attribute) const;
  Numbers take(llvm::StringRef attribute);
  /// Nothing unless a constant of integers gives the value.
  static std::optional<Numbers> constantNumbers(mlir::Value value);
  /// False, with no change, unless the op has the first and lacks the second.
  bool moveAttribute(llvm::StringRef from, llvm::StringRef to);

  mlir::Value build(llvm::StringRef name, mlir::ValueRange operands, mlir::Type result,
                    llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  mlir::Value shape(llvm::ArrayRef<int64_t> extents);
  /// Of rank 1. An obstacle, about `what`, if a number does not fit.
  mlir::Value constant(mlir::Type element, llvm::ArrayRef<int64_t> numbers, const char* what);
  mlir::Value reshaped(mlir::Value value, llvm::ArrayRef<int64_t> extents);

  void append(mlir::ValueRange operands);
  void rename(llvm::StringRef name);
  /// Gives the op another shape of result, and reshapes that for its users.
  void computeAs(llvm::ArrayRef<int64_t> extents);

  /// Of an op that was upgraded all the same.
  std::optional<Obstacle> flaw;

private:
  mlir::Operation* op_;
  SourcePositions& positions_;
  Position position_;
  mlir::OpBuilder builder_;
};

struct UpgradeRule {
  /// With spaces between them. Empty for every TOSA op.
  llvm::StringLiteral ops;
  const char* change;
  /// False if the op did not need it.
  bool (*apply)(OpEdit&);
};

/// For what only later releases have.
llvm::ArrayRef<UpgradeRule> newerRules();
/// For what MLIR 22 no longer has, in the order in which they must be tried.
llvm::ArrayRef<UpgradeRule> formRules();
/// For what it has, but verifies more strictly.
llvm::ArrayRef<UpgradeRule> repairRules();

} // namespace passlens
