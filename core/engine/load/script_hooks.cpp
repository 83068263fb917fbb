// The hooks for transform scripts: on reading one, and on applying each of its ops. They work as
// those of the recorder do, but another compiler need not link the transform dialect.

#include "core/engine/load/script_hooks.h"

#include "core/engine/ir/qt_strings.h"
#include "core/recorder/interposition.h"
#include "core/recorder/rewrite_log.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Transform/IR/TransformOps.h>
#include <mlir/Dialect/Transform/Interfaces/MatchInterfaces.h>
#include <mlir/Support/FileUtilities.h>

#include <QFileInfo>

namespace passlens {
namespace {

namespace transform = mlir::transform;

const Original openFile(overload<llvm::StringRef, std::string*>(&mlir::openInputFile),
                        "openInputFile");
const Original applyTransformOp(&transform::TransformState::applyTransform,
                                "TransformState::applyTransform");

QList<EditedFile> editedFiles;

/// Set within an op that tries its matchers on every op of the payload. Those tries are no steps.
thread_local bool isSearching = false;
thread_local llvm::function_ref<bool(mlir::Operation*)> isLastOp;

std::vector<mlir::Operation*> opsHeldBy(mlir::Value handle,
                                        const transform::TransformState& state) {
  std::vector<mlir::Operation*> ops;
  if (mlir::isa<transform::TransformHandleTypeInterface>(handle.getType()))
    for (mlir::Operation* op : state.getPayloadOps(handle))
      ops.push_back(op);
  else if (mlir::isa<transform::TransformValueHandleTypeInterface>(handle.getType()))
    for (mlir::Value value : state.getPayloadValues(handle))
      ops.push_back(value.getDefiningOp() ? value.getDefiningOp()
                                          : value.getParentBlock()->getParentOp());
  return ops;
}

RewriteLog::Handle handleOf(mlir::Value value, const transform::TransformState& state,
                            const RewriteLog& log) {
  const auto result = mlir::dyn_cast<mlir::OpResult>(value);
  RewriteLog::Handle handle{value.getLoc(),
                            result ? static_cast<int>(result.getResultNumber()) : -1};
  for (mlir::Operation* op : opsHeldBy(value, state))
    if (const OpId id = log.idOf(op); id != OpId::None)
      handle.ops.push_back(id);
  if (mlir::isa<transform::TransformParamTypeInterface>(value.getType())) {
    llvm::raw_string_ostream text(handle.text);
    llvm::interleaveComma(state.getParams(value), text);
  }
  return handle;
}

/// Whether an earlier op may have consumed an operand. The state then has no entry to look up.
bool mayBeConsumed(mlir::Value operand, mlir::Operation* op) {
  mlir::Block* home = operand.getParentBlock();
  return llvm::any_of(operand.getUsers(), [&](mlir::Operation* user) {
    auto other = mlir::dyn_cast<transform::TransformOpInterface>(user);
    return other && user != op && transform::isHandleConsumed(operand, other) &&
           !home->findAncestorOpInBlock(*op)->isBeforeInBlock(home->findAncestorOpInBlock(*user));
  });
}

mlir::DiagnosedSilenceableFailure applyAndLog(transform::TransformState& state,
                                              transform::TransformOpInterface op,
                                              const Attempt& attempt, RewriteLog& log) {
  mlir::Operation* root = state.getTopLevel();
  while (root->getParentOp())
    root = root->getParentOp();
  // A block argument is known only through the ops that use it.
  std::vector<RewriteLog::Handle> handles;
  OpId target = OpId::None;
  for (const mlir::Value operand : op->getOperands()) {
    // A stale handle to values cannot be read safely, and one to ops can.
    if (mlir::isa<transform::TransformValueHandleTypeInterface>(operand.getType()) ||
        mayBeConsumed(operand, op))
      continue;
    const RewriteLog::Handle handle = handleOf(operand, state, log);
    target = target == OpId::None && !handle.ops.empty() ? handle.ops.front() : target;
    if (handle.result < 0)
      handles.push_back(handle);
  }
  log.beginTransform(attempt, root, target);
  const TransformMark mark(attempt);
  mlir::DiagnosedSilenceableFailure outcome = applyTransformOp(&state, op);
  const std::string failure = outcome.succeeded() ? ""
                              : outcome.isSilenceableFailure()
                                  ? outcome.getMessage()
                                  : "it ended the script with an error";
  log.endTransform(root,
                   transform::doesModifyPayload(op) || !op.getConsumedHandleOpOperands().empty(),
                   failure, [&] {
                     for (const mlir::Value result : op->getResults())
                       if (outcome.succeeded())
                         handles.push_back(handleOf(result, state, log));
                     return handles;
                   });
  return outcome;
}

mlir::DiagnosedSilenceableFailure applyAndWatch(transform::TransformState& state,
                                                transform::TransformOpInterface op) {
  if (isLastOp && isLastOp(op))
    return mlir::DiagnosedSilenceableFailure::definiteFailure();
  if (isLastOp && mlir::isa<transform::PrintOp>(*op))
    return mlir::DiagnosedSilenceableFailure::success();
  const Attempt attempt{RewriteKind::Transform, {}, op->getName(), op->getLoc(), op};
  const bool isStep = !isSearching || !mlir::isa<transform::MatchOpInterface>(*op);
  const llvm::SaveAndRestore searching(
      isSearching,
      isSearching || mlir::isa<transform::ForeachMatchOp, transform::CollectMatchingOp>(*op));
  if (isStep && !mlir::isa<transform::NamedSequenceOp>(*op))
    ThreadActivity::here().noteApplied(attempt);
  if (RewriteLog* log = RewriteLog::here(); log && isStep)
    return applyAndLog(state, op, attempt, *log);
  const TransformMark mark(attempt);
  return applyTransformOp(&state, op);
}

std::unique_ptr<llvm::MemoryBuffer> openOrTakeEdited(llvm::StringRef name, std::string* error) {
  for (const EditedFile& file : editedFiles)
    if (QFileInfo(file.path) == QFileInfo(toQString(name)))
      return llvm::MemoryBuffer::getMemBufferCopy(
          {file.text.constData(), static_cast<size_t>(file.text.size())}, name);
  return openFile(name, error);
}

} // namespace

void useEditedFiles(const QList<EditedFile>& files) {
  editedFiles = files;
}

void runScriptUpTo(llvm::function_ref<bool(mlir::Operation*)> stopsAt,
                   llvm::function_ref<void()> run) {
  const llvm::SaveAndRestore watching(isLastOp, stopsAt);
  run();
}

} // namespace passlens

mlir::DiagnosedSilenceableFailure
mlir::transform::TransformState::applyTransform(TransformOpInterface transform) {
  return passlens::applyAndWatch(*this, transform);
}

std::unique_ptr<llvm::MemoryBuffer> mlir::openInputFile(llvm::StringRef inputFilename,
                                                        std::string* errorMessage) {
  return passlens::openOrTakeEdited(inputFilename, errorMessage);
}
