#pragma once

#include <mlir/IR/Block.h>

#include <QStringList>

#include <functional>

namespace passlens {

/// Returns the text of a scalar or splat constant, or `otherwise` for any other value.
QString constantTextOf(mlir::Value value, const QString& otherwise = {});

struct FormulaNames {
  /// Names a value that no op of the block defines.
  std::function<QString(mlir::Value)> ofValue;
  /// The names of the loops, which stand for the results of linalg.index.
  QStringList loops;
  /// The names of the terminator's operands.
  QStringList results;
};

/// Writes a block as lines such as "t1 = a * b + 1". A short value with one use is inlined.
QStringList formulaOf(mlir::Block& block, const FormulaNames& names);

} // namespace passlens
