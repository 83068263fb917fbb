#include "core/recorder/file/pass_stretch.h"

#include "core/recorder/mid_pass_clone.h"
#include "core/recorder/stamps.h"

#include <llvm/ADT/StringSet.h>
#include <mlir/IR/Action.h>
#include <mlir/IR/SymbolTable.h>

namespace passlens {
namespace {

thread_local PassStretch* stretchOfThread = nullptr;

plrec::Attempt storedFormOf(const Attempt& attempt) {
  return {attempt.kind, attempt.debugName, attempt.opName->getStringRef()};
}

/// The action keeps its pattern to itself, and only prints the name.
llvm::StringRef patternOf(const mlir::tracing::Action& action) {
  thread_local llvm::StringSet<> names;
  std::string text;
  llvm::raw_string_ostream stream(text);
  action.print(stream);
  return names.insert(llvm::StringRef(text).split("pattern: ").second).first->getKey();
}

} // namespace

bool PassStretch::listenToActions(mlir::MLIRContext& context) {
  if (context.hasActionHandler())
    return false;
  context.registerActionHandler([](llvm::function_ref<void()> transform,
                                   const mlir::tracing::Action& action) {
    if (!stretchOfThread || ThreadActivity::here().depth > 0 || action.getTag() != "apply-pattern")
      return transform();
    auto* op = mlir::cast<mlir::Operation*>(action.getContextIRUnits().front());
    stretchOfThread->tryWithoutHooks(
        {RewriteKind::Pattern, patternOf(action), op->getName(), op->getLoc(), op}, transform);
  });
  return true;
}

bool PassStretch::isOpenOnThisThread() {
  return stretchOfThread != nullptr;
}

PassStretch::PassStretch(Subject subject, KnownOps& known, std::recursive_mutex& lock)
    : subject_(std::move(subject)), known_(known), lock_(lock),
      isWanted_(output_.wanted().order == subject_.order),
      atStart_(addressFingerprintOf(subject_.op)), start_(known.startFrom(subject_.op)),
      log_(start_->tracker(), {plrec::firstMadeId,
                               {},
                               /*keepsTries=*/true,
                               {},
                               [this](size_t event) { captureIfWanted(event); }}),
      slot_(output_.takeSlot()), outer_(std::exchange(stretchOfThread, this)),
      outerOnAttempt_(std::exchange(ThreadActivity::here().onAttempt,
                                    [this](const Attempt* attempt) { noteAttempt(attempt); })),
      listening_(subject_.op->getContext(),
                 [this](mlir::Diagnostic& diagnostic) { return noteDiagnostic(diagnostic); }) {
  using Threads = OpTracker::Scope::Threads;
  watch_.emplace(log_, subject_.isPart ? Threads::This : Threads::All);
  if (isWanted_) {
    atLastTry_ = atStart_;
    subject_.op->walk<mlir::WalkOrder::PreOrder>([this, place = 0](mlir::Operation* op) mutable {
      placesAtStart_[static_cast<int>(start_->tracker().originOf(op))] = place++;
    });
  }
  const auto symbol =
      subject_.op->getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName());
  slot_.compilation = subject_.compilation;
  slot_.order(subject_.order);
  slot_.name(subject_.name);
  slot_.scope(symbol && subject_.isPart ? symbol.getValue() : "");
}

PassStretch::~PassStretch() {
  ThreadActivity::here().onAttempt = std::move(outerOnAttempt_);
  stretchOfThread = outer_;
  output_.releaseSlot(slot_);
}

void PassStretch::noteAttempt(const Attempt* attempt) {
  slot_.isUnderWay = attempt && attempt->opName;
  if (!slot_.isUnderWay)
    return;
  slot_.kind = attempt->kind;
  slot_.op = start_->tracker().originOf(attempt->op);
  slot_.opName(attempt->opName->getStringRef());
  slot_.pattern(attempt->debugName);
}

mlir::LogicalResult PassStretch::noteDiagnostic(mlir::Diagnostic& diagnostic) {
  if (stretchOfThread == this && watch_) {
    watch_->diagnostics().add(diagnostic);
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
      slot_.lastError(diagnostic.str());
  }
  // The compiler's own handlers get the diagnostic next.
  return mlir::failure();
}

void PassStretch::tryWithoutHooks(const Attempt& attempt, llvm::function_ref<void()> transform) {
  // An action has no outcome. Comparing the IR finds it, but costs too much for every pass.
  if (isWanted_ && !isUntouched(subject_.op, atLastTry_)) {
    log_.begin({RewriteKind::Pattern, "folds and other changes between patterns",
                subject_.op->getName(), subject_.op->getLoc(), subject_.op},
               subject_.op);
    settleByComparing();
  }
  log_.begin(attempt, attempt.op);
  AttemptMark mark;
  mark.begin(attempt);
  transform();
  mark.end(false);
  isWanted_ ? settleByComparing() : log_.fail();
}

void PassStretch::settleByComparing() {
  if (isUntouched(subject_.op, atLastTry_))
    return log_.fail();
  atLastTry_ = addressFingerprintOf(subject_.op);
  log_.succeed();
}

void PassStretch::captureIfWanted(size_t event) {
  const RecordingOutput::Wanted& wanted = output_.wanted();
  if (!isWanted_ || wanted.instance != subject_.instance || event < wanted.first ||
      event > wanted.last)
    return;
  // An op that no rewrite has told of gets a negative id, which holds for this IR alone.
  int nextId = -2;
#ifdef PASSLENS_NO_HOOKS
  TracedOps ops = start_->tracker().trace(subject_.op);
  for (TracedOp& op : ops)
    op.id = op.id == OpId::None ? OpId{nextId--} : op.id;
#else
  llvm::DenseMap<mlir::Operation*, OpId> origins;
  const auto clone = midPassCloneOf(subject_.op, log_, [&](mlir::Operation* op) {
    origins[op] = idOfStamp(op->getLoc());
    return OpId{nextId--};
  });
  TracedOps ops = untracedOpsOf(clone.get());
  for (TracedOp& op : ops) {
    op.id = idOfStamp(op.location);
    op.location = unstamped(op.location);
    if (origins.contains(op.op))
      op.parents = {origins[op.op]};
  }
#endif
  // Threads make the ids differ from run to run, so an old op goes by its place at the start.
  const auto placeOf = [this](OpId id) {
    return id < OpId{0} || id >= OpId{plrec::firstMadeId}
               ? id
               : OpId{placesAtStart_.lookup(static_cast<int>(id))};
  };
  for (TracedOp& op : ops) {
    op.id = placeOf(op.id);
    llvm::transform(op.parents, op.parents.begin(), placeOf);
  }
  const std::scoped_lock lock(lock_);
  afterEvents_[event] = captureIr(ops, subject_.isPart, known_, nullptr, storage_);
}

plrec::Rewrites PassStretch::rewrites() const {
  plrec::Rewrites stored;
  for (const RewriteLog::Event& event : log_.events()) {
    const auto after = afterEvents_.find(stored.events.size());
    stored.events.push_back({storedFormOf(event.attempt),
                             event.op,
                             event.isRolledBack,
                             {},
                             {},
                             event.changed,
                             after == afterEvents_.end() ? plrec::Blob() : after->second});
    for (const auto& [op, parent] : event.made)
      stored.events.back().made.push_back({op.id, op.name.getStringRef(), parent, op.priority});
    for (const RewriteLog::KnownOp& op : event.removed)
      stored.events.back().removed.push_back({op.id, op.name.getStringRef(), OpId::None, 0});
  }
  for (const RewriteLog::Try& tried : log_.tries())
    stored.tries.push_back({storedFormOf(tried.attempt), tried.op, tried.reason,
                            tried.event ? static_cast<int>(*tried.event) : -1});
  return stored;
}

void PassStretch::finish(plrec::PassRun& run) {
  watch_.reset();
  run.op = start_->tracker().originOf(subject_.op);
  messages_ = log_.allDiagnostics();
  for (const DiagnosticLog::Entry& entry : messages_)
    run.messages.push_back({entry.severity, entry.message, entry.origin});
  for (const RewriteLog::Tally& tally : llvm::make_second_range(log_.tallies()))
    if (tally.successes > 0 || tally.attempt.kind == RewriteKind::Pattern)
      run.tallies.push_back({storedFormOf(tally.attempt), tally.tries, tally.successes,
                             std::chrono::nanoseconds(tally.time).count()});
  if (!log_.tries().empty())
    run.rewrites = storage_.blobOf(rewrites());
  if (isUntouched(subject_.op, atStart_))
    return;
  TracedOps ops = start_->tracker().trace(subject_.op);
  known_.update(*start_, ops);
  run.after = captureIr(ops, subject_.isPart, known_, &log_, storage_);
}

} // namespace passlens
