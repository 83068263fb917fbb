#pragma once

#include "core/model/execution.h"

#include <mlir/IR/Operation.h>

namespace passlens {

/// Thrown while a program is prepared or runs, and caught where it was started.
struct ExecutionFailure {
  Error error;
  Subject culprit;
};

/// "tosa.add at line 3 <predicate>".
ExecutionFailure failureOf(const QString& opName, Subject subject, const QString& predicate);

/// Throws that for an op of a program.
[[noreturn]] void refuse(mlir::Operation* op, const QString& predicate);

} // namespace passlens
