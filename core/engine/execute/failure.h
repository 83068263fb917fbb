#pragma once

#include "core/model/execution/execution.h"

#include <mlir/IR/Operation.h>

namespace passlens {

/// This exception is thrown while a program is prepared or runs, and caught where it was started.
struct ExecutionFailure {
  Error error;
  Subject culprit;
  /// Whether the program itself is at fault, and not what executes it.
  bool isUndefined = false;
};

/// Returns a failure with a message such as "tosa.add at line 3 <predicate>".
ExecutionFailure failureOf(const QString& opName, Subject subject, const QString& predicate);

/// Returns the same for an op that has undefined behaviour or traps.
ExecutionFailure undefinedAt(const QString& opName, Subject subject, const QString& predicate);

/// Throws the `failureOf` an op of a program.
[[noreturn]] void refuse(mlir::Operation* op, const QString& predicate);

} // namespace passlens
