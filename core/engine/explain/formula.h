#pragma once

#include <mlir/IR/Block.h>

#include <QStringList>

#include <functional>

namespace passlens {

/// The number that a value is throughout, or else `otherwise`.
QString constantTextOf(mlir::Value value, const QString& otherwise = {});

struct FormulaNames {
  /// For a value that no op of the block gives.
  std::function<QString(mlir::Value)> ofValue;
  /// For linalg.index.
  QStringList loops;
  /// For each operand of the terminator.
  QStringList results;
};

/// A block as lines of the form "t1 = a * b + 1". A short value with one use gets no line.
QStringList formulaOf(mlir::Block& block, const FormulaNames& names);

} // namespace passlens
