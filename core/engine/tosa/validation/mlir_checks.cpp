#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/validation/checks.h"

#include <mlir/Dialect/Tosa/IR/TosaOps.h>
#include <mlir/IR/Verifier.h>

namespace passlens {
namespace {

bool concernsVariable(mlir::Operation* op) {
  return mlir::isa<mlir::tosa::VariableOp, mlir::tosa::VariableReadOp, mlir::tosa::VariableWriteOp>(
      op);
}

/// Returns the cause for a message on a rule that only MLIR's validator checks, or else "".
QString causeOf(const QString& message) {
  if (message.contains("isolated from above"))
    return "a region that uses values from outside";
  if (message.contains("indices values contain duplicates"))
    return "a scatter that writes twice";
  return message.startsWith("requires") && message.contains("shift") ? "a number out of its range"
                                                                     : "";
}

} // namespace

OpSet checkWithVerifier(mlir::ModuleOp module, Ops ops, Findings& findings) {
  DiagnosticLog log;
  // The verifier stops at a function's first error, so each op is given to it alone too.
  (void)mlir::verify(module);
  OpSet broken;
  for (mlir::Operation* op : ops)
    if (mlir::failed(mlir::verify(op, /*verifyRecursively=*/false)))
      broken.insert(op);
  for (const DiagnosticLog::Entry& error : log.takeErrors()) {
    mlir::Operation* op = findings.opAt(error.location);
    if (concernsVariable(op) && !findings.has(op, FindingKind::Variable))
      findings.add(op, FindingKind::Variable, toQString(error.message));
    else if (toQString(error.message).contains("compile time resolvable"))
      findings.add(op, FindingKind::Constant, toQString(error.message));
    else if (!concernsVariable(op))
      findings.addVerifierError(op, toQString(error.message));
  }
  return broken;
}

OpSet checkWithValidator(mlir::ModuleOp module, const OpSet& broken, Findings& findings) {
  // The target allows everything, so that no other violation comes first and hides these rules.
  const Target everything{"1.1.draft", "none", allProfiles(), allExtensions()};
  const Rejections rejections = rejectionsOf(module, everything, broken, findings);
  OpSet illTyped;
  module->walk([&](mlir::Operation* op) {
    for (const QString& message : rejections.lookup(op)) {
      if (message.contains("is not profile-aligned")) {
        illTyped.insert(op);
        findings.add(op, {.kind = FindingKind::Profile,
                          .message = message,
                          .cause = "TOSA lacks the element type " + message.section('\'', 1, 1)});
      } else if (const QString cause = causeOf(message); !cause.isEmpty()) {
        findings.add(op, {.message = message, .cause = cause});
      }
    }
  });
  return illTyped;
}

void noteDifferences(Ops ops, const Rejections& rejections, const Findings& findings,
                     Findings& notes) {
  for (mlir::Operation* op : ops) {
    const QStringList reasons = rejections.lookup(op);
    if (reasons.isEmpty() != findings.has(op))
      continue;
    const QString cause = reasons.isEmpty()
                              ? "MLIR 22's tosa-validate accepts what the specification rejects"
                              : "MLIR 22's tosa-validate rejects what the specification allows";
    notes.add(op, {.message = reasons.isEmpty() ? cause : cause + ": " + reasons.first(),
                   .cause = cause});
  }
}

} // namespace passlens
