#pragma once

#include "core/model/tosa/finding.h"
#include "core/recorder/snapshots/lineage.h"

#include <mlir/IR/Builders.h>

namespace passlens {

using Numbers = llvm::SmallVector<int64_t>;

/// A rule throws this for an op that it cannot upgrade.
struct Obstacle {
  FindingKind kind;
  QString message;
};

/// Edits one op of a stand-in context. New ops are inserted before that op, and take its position
/// in the user's file.
class OpEdit {
public:
  OpEdit(mlir::Operation* op, SourcePositions& positions);

  mlir::Operation* op() const { return op_; }
  mlir::Operation* operator->() const { return op_; }
  mlir::OpBuilder& builder() { return builder_; }

  /// These two throw an Obstacle if the operand or result is missing or is no tensor.
  mlir::ShapedType typeOf(unsigned operand) const;
  mlir::ShapedType resultType() const;
  /// Returns the element type, or the storage type of a quantized one.
  static mlir::Type storageOf(mlir::ShapedType type);

  /// Returns an attribute's integers, however it holds them. Throws an Obstacle if it has none.
  Numbers numbersOf(llvm::StringRef attribute) const;
  Numbers take(llvm::StringRef attribute);
  /// Returns nullopt unless the value is an integer constant.
  static std::optional<Numbers> constantNumbers(mlir::Value value);
  /// Renames an attribute. Returns false, with no change, unless the op has `from` and lacks `to`.
  bool moveAttribute(llvm::StringRef from, llvm::StringRef to);

  mlir::Value build(llvm::StringRef name, mlir::ValueRange operands, mlir::Type result,
                    llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  mlir::Value shape(llvm::ArrayRef<int64_t> extents);
  /// Builds a constant of rank 1. Throws an Obstacle that names `what` if a number does not fit.
  mlir::Value constant(mlir::Type element, llvm::ArrayRef<int64_t> numbers, const char* what);
  mlir::Value reshaped(mlir::Value value, llvm::ArrayRef<int64_t> extents);

  void append(mlir::ValueRange operands);
  void rename(llvm::StringRef name);
  /// Gives the op's result the shape `extents`, and reshapes it back for the op's users.
  void computeAs(llvm::ArrayRef<int64_t> extents);

  /// A problem that is reported as a finding, but does not stop the file from loading.
  std::optional<Obstacle> flaw;

private:
  mlir::Operation* op_;
  SourcePositions& positions_;
  Position position_;
  mlir::OpBuilder builder_;
};

struct UpgradeRule {
  /// The names of the ops, separated by spaces. An empty list matches every TOSA op.
  llvm::StringLiteral ops;
  const char* change;
  /// Applies the rule, and returns false if the op did not need it.
  bool (*apply)(OpEdit&);
};

/// Returns the rules for forms that only releases after MLIR 22 have.
llvm::ArrayRef<UpgradeRule> newerRules();
/// Returns the rules for forms from before MLIR 22, in the order in which they must be tried.
llvm::ArrayRef<UpgradeRule> formRules();
/// Returns the rules for forms that MLIR 22 parses, but verifies more strictly than older releases.
llvm::ArrayRef<UpgradeRule> repairRules();

} // namespace passlens
