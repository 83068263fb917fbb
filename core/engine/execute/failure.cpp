#include "core/engine/execute/failure.h"

#include "core/engine/execute/program.h"
#include "core/engine/ir/qt_strings.h"

namespace passlens {

ExecutionFailure failureOf(const QString& opName, Subject subject, const QString& predicate) {
  return {{opName + (subject.source ? QString(" at line %1 ").arg(subject.source.line) : " ") +
               predicate,
           Fault::Engine},
          subject};
}

ExecutionFailure undefinedAt(const QString& opName, Subject subject, const QString& predicate) {
  return {failureOf(opName, subject, predicate).error, subject, true};
}

void refuse(mlir::Operation* op, const QString& predicate) {
  throw failureOf(opNameOf(op), subjectIn(op->getLoc()), predicate);
}

} // namespace passlens
