// The hooks that tell an OpTracker of each op that is built or cloned, and a DiagnosticLog which op
// a diagnostic is about. Within one source file libMLIR calls itself directly, so each entry point
// needs a hook of its own.

#include "core/recorder/diagnostic_log.h"
#include "core/recorder/interposition.h"
#include "core/recorder/op_tracker.h"
#include "core/recorder/rewrite_log.h"
#include "core/recorder/thread_activity.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/IRMapping.h>

namespace passlens {
namespace {

using CloneOptions = mlir::Operation::CloneOptions;

const Original
    builderCreate(static_cast<mlir::Operation* (mlir::OpBuilder::*)(const mlir::OperationState&)>(
                      &mlir::OpBuilder::create),
                  "OpBuilder::create");
const Original builderInsert(&mlir::OpBuilder::insert, "OpBuilder::insert");
const Original createOp(overload<const mlir::OperationState&>(&mlir::Operation::create),
                        "Operation::create");
const Original cloneMapped(overload<mlir::IRMapping&, CloneOptions>(&mlir::Operation::clone),
                           "Operation::clone");
const Original clonePlain(overload<CloneOptions>(&mlir::Operation::clone), "Operation::clone");
const Original cloneShellMapped(overload<mlir::IRMapping&>(&mlir::Operation::cloneWithoutRegions),
                                "Operation::cloneWithoutRegions");
const Original cloneShell(overload<>(&mlir::Operation::cloneWithoutRegions),
                          "Operation::cloneWithoutRegions");
const Original operationError(&mlir::Operation::emitError, "Operation::emitError");
const Original operationOpError(&mlir::Operation::emitOpError, "Operation::emitOpError");
const Original operationWarning(&mlir::Operation::emitWarning, "Operation::emitWarning");
const Original operationRemark(&mlir::Operation::emitRemark, "Operation::emitRemark");
const Original opStateError(&mlir::OpState::emitError, "OpState::emitError");
const Original opStateOpError(&mlir::OpState::emitOpError, "OpState::emitOpError");
const Original opStateWarning(&mlir::OpState::emitWarning, "OpState::emitWarning");
const Original opStateRemark(&mlir::OpState::emitRemark, "OpState::emitRemark");

/// Set inside `OpBuilder::create`, which reports the op itself once the op has neighbours.
thread_local bool isInBuilder = false;

mlir::Operation* made(mlir::Operation* op) {
  if (RewriteLog* log = RewriteLog::here())
    log->noteVacated(op);
  if (const auto tell = onIsolatedOpMade.load();
      tell && op->getNumRegions() > 0 && op->mightHaveTrait<mlir::OpTrait::IsIsolatedFromAbove>())
    tell(op);
  return op;
}

mlir::Operation* built(mlir::Operation* op) {
  if (OpTracker::isActive()) {
    const ThreadActivity& thread = ThreadActivity::here();
    OpTracker::noteBuilt(op, thread.depth > 0 ? thread.current.op : nullptr,
                         thread.current.location);
  }
  return op;
}

mlir::Operation* cloned(mlir::Operation* clone, mlir::Operation* original) {
  if (OpTracker::isActive())
    OpTracker::noteCloned(clone, original);
  return made(clone);
}

mlir::InFlightDiagnostic emitted(mlir::InFlightDiagnostic diagnostic, mlir::Operation* op) {
  if (OpTracker::isActive())
    DiagnosticLog::attribute(diagnostic, op);
  return diagnostic;
}

} // namespace
} // namespace passlens

mlir::Operation* mlir::OpBuilder::create(const OperationState& state) {
  const llvm::SaveAndRestore building(passlens::isInBuilder, true);
  return passlens::built(passlens::made(passlens::builderCreate(this, state)));
}

mlir::Operation* mlir::OpBuilder::insert(Operation* op) {
  passlens::builderInsert(this, op);
  // An op that was created without a builder has no neighbours until it is inserted.
  return passlens::OpTracker::isActive() &&
                 passlens::OpTracker::originByAddress(op) == passlens::OpId::None
             ? passlens::built(op)
             : op;
}

mlir::Operation* mlir::Operation::create(const OperationState& state) {
  Operation* op = passlens::createOp(state);
  return passlens::isInBuilder ? op : passlens::built(passlens::made(op));
}

mlir::Operation* mlir::Operation::clone(IRMapping& mapper, CloneOptions options) {
  return passlens::cloned(passlens::cloneMapped(this, mapper, options), this);
}

mlir::Operation* mlir::Operation::clone(CloneOptions options) {
  return passlens::cloned(passlens::clonePlain(this, options), this);
}

mlir::Operation* mlir::Operation::cloneWithoutRegions(IRMapping& mapper) {
  return passlens::cloned(passlens::cloneShellMapped(this, mapper), this);
}

mlir::Operation* mlir::Operation::cloneWithoutRegions() {
  return passlens::cloned(passlens::cloneShell(this), this);
}

mlir::InFlightDiagnostic mlir::Operation::emitError(const Twine& message) {
  return passlens::emitted(passlens::operationError(this, message), this);
}

mlir::InFlightDiagnostic mlir::Operation::emitOpError(const Twine& message) {
  return passlens::emitted(passlens::operationOpError(this, message), this);
}

mlir::InFlightDiagnostic mlir::Operation::emitWarning(const Twine& message) {
  return passlens::emitted(passlens::operationWarning(this, message), this);
}

mlir::InFlightDiagnostic mlir::Operation::emitRemark(const Twine& message) {
  return passlens::emitted(passlens::operationRemark(this, message), this);
}

mlir::InFlightDiagnostic mlir::OpState::emitError(const Twine& message) {
  return passlens::emitted(passlens::opStateError(this, message), getOperation());
}

mlir::InFlightDiagnostic mlir::OpState::emitOpError(const Twine& message) {
  return passlens::emitted(passlens::opStateOpError(this, message), getOperation());
}

mlir::InFlightDiagnostic mlir::OpState::emitWarning(const Twine& message) {
  return passlens::emitted(passlens::opStateWarning(this, message), getOperation());
}

mlir::InFlightDiagnostic mlir::OpState::emitRemark(const Twine& message) {
  return passlens::emitted(passlens::opStateRemark(this, message), getOperation());
}
