// The hooks that tell an OpTracker of each op that is built or cloned, and a DiagnosticLog which op
// a diagnostic is about. Within one source file libMLIR calls itself directly, so each entry point
// needs a hook of its own.

#include "core/engine/record/diagnostic_log.h"
#include "core/engine/record/op_tracker.h"
#include "core/engine/watch/hooks.h"
#include "core/engine/watch/interposition.h"
#include "core/engine/watch/work.h"

#include <mlir/IR/Builders.h>
#include <mlir/IR/IRMapping.h>

#include <QScopedValueRollback>

namespace passlens {
namespace {

/// A builder reports its op itself, once that has neighbours.
thread_local bool isInBuilder = false;

mlir::Operation* built(mlir::Operation* op) {
  if (OpTracker::isActive()) {
    const ThreadWork& work = ThreadWork::here();
    OpTracker::noteBuilt(op, work.depth > 0 ? work.current.op : nullptr, work.current.location);
  }
  return op;
}

mlir::Operation* cloned(mlir::Operation* clone, mlir::Operation* original) {
  if (OpTracker::isActive())
    OpTracker::noteCloned(clone, original);
  return clone;
}

template <class Emitter>
mlir::InFlightDiagnostic emitted(const char* symbol, Emitter* emitter, mlir::Operation* op,
                                 const llvm::Twine& message) {
  mlir::InFlightDiagnostic diagnostic =
      inLibrary<mlir::InFlightDiagnostic(Emitter*, const llvm::Twine&)>(symbol)(emitter, message);
  if (OpTracker::isActive())
    DiagnosticLog::attribute(diagnostic, op);
  return diagnostic;
}

} // namespace

bool seesBuiltOps(mlir::MLIRContext& context) {
  mlir::OpBuilder builder(&context);
  const mlir::Location location = mlir::NameLoc::get(builder.getStringAttr("trial"));
  const mlir::OwningOpRef<mlir::ModuleOp> outer = mlir::ModuleOp::create(location);
  Lineage lineage;
  OpTracker tracker(lineage);
  tracker.startFrom(lineage.adoptInput(*outer, SourcePositions()));
  const OpTracker::Scope tracking(tracker, OpTracker::Scope::Threads::This);
  builder.setInsertionPointToStart(outer.get().getBody());
  return OpTracker::originByAddress(mlir::ModuleOp::create(builder, location)) != OpId::None;
}

} // namespace passlens

mlir::Operation* mlir::OpBuilder::create(const OperationState& state) {
  static auto* const original = passlens::inLibrary<Operation*(OpBuilder*, const OperationState&)>(
      "_ZN4mlir9OpBuilder6createERKNS_14OperationStateE");
  const QScopedValueRollback building(passlens::isInBuilder, true);
  return passlens::built(original(this, state));
}

mlir::Operation* mlir::OpBuilder::insert(Operation* op) {
  static auto* const original = passlens::inLibrary<Operation*(OpBuilder*, Operation*)>(
      "_ZN4mlir9OpBuilder6insertEPNS_9OperationE");
  original(this, op);
  // An op that was made without a builder has neighbours only now.
  return passlens::OpTracker::isActive() &&
                 passlens::OpTracker::originByAddress(op) == passlens::OpId::None
             ? passlens::built(op)
             : op;
}

mlir::Operation* mlir::Operation::create(const OperationState& state) {
  static auto* const original = passlens::inLibrary<Operation*(const OperationState&)>(
      "_ZN4mlir9Operation6createERKNS_14OperationStateE");
  return passlens::isInBuilder ? original(state) : passlens::built(original(state));
}

mlir::Operation* mlir::Operation::clone(IRMapping& mapper, CloneOptions options) {
  static auto* const original =
      passlens::inLibrary<Operation*(Operation*, IRMapping&, CloneOptions)>(
          "_ZN4mlir9Operation5cloneERNS_9IRMappingENS0_12CloneOptionsE");
  return passlens::cloned(original(this, mapper, options), this);
}

mlir::Operation* mlir::Operation::clone(CloneOptions options) {
  static auto* const original = passlens::inLibrary<Operation*(Operation*, CloneOptions)>(
      "_ZN4mlir9Operation5cloneENS0_12CloneOptionsE");
  return passlens::cloned(original(this, options), this);
}

mlir::Operation* mlir::Operation::cloneWithoutRegions(IRMapping& mapper) {
  static auto* const original = passlens::inLibrary<Operation*(Operation*, IRMapping&)>(
      "_ZN4mlir9Operation19cloneWithoutRegionsERNS_9IRMappingE");
  return passlens::cloned(original(this, mapper), this);
}

mlir::Operation* mlir::Operation::cloneWithoutRegions() {
  static auto* const original =
      passlens::inLibrary<Operation*(Operation*)>("_ZN4mlir9Operation19cloneWithoutRegionsEv");
  return passlens::cloned(original(this), this);
}

mlir::InFlightDiagnostic mlir::Operation::emitError(const Twine& message) {
  return passlens::emitted("_ZN4mlir9Operation9emitErrorERKN4llvm5TwineE", this, this, message);
}

mlir::InFlightDiagnostic mlir::Operation::emitOpError(const Twine& message) {
  return passlens::emitted("_ZN4mlir9Operation11emitOpErrorERKN4llvm5TwineE", this, this, message);
}

mlir::InFlightDiagnostic mlir::Operation::emitWarning(const Twine& message) {
  return passlens::emitted("_ZN4mlir9Operation11emitWarningERKN4llvm5TwineE", this, this, message);
}

mlir::InFlightDiagnostic mlir::Operation::emitRemark(const Twine& message) {
  return passlens::emitted("_ZN4mlir9Operation10emitRemarkERKN4llvm5TwineE", this, this, message);
}

mlir::InFlightDiagnostic mlir::OpState::emitError(const Twine& message) {
  return passlens::emitted("_ZN4mlir7OpState9emitErrorERKN4llvm5TwineE", this, getOperation(),
                           message);
}

mlir::InFlightDiagnostic mlir::OpState::emitOpError(const Twine& message) {
  return passlens::emitted("_ZN4mlir7OpState11emitOpErrorERKN4llvm5TwineE", this, getOperation(),
                           message);
}

mlir::InFlightDiagnostic mlir::OpState::emitWarning(const Twine& message) {
  return passlens::emitted("_ZN4mlir7OpState11emitWarningERKN4llvm5TwineE", this, getOperation(),
                           message);
}

mlir::InFlightDiagnostic mlir::OpState::emitRemark(const Twine& message) {
  return passlens::emitted("_ZN4mlir7OpState10emitRemarkERKN4llvm5TwineE", this, getOperation(),
                           message);
}
