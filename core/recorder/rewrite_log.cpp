#include "core/recorder/rewrite_log.h"

#include <mlir/Interfaces/SideEffectInterfaces.h>

// A pattern has a start and an end. A fold or an erasure is finished by the driver, which says
// nothing when it is done, so such an event stays open until the next attempt or erasure begins.

namespace passlens {
namespace {

thread_local RewriteLog* logOfThread = nullptr;

} // namespace

RewriteLog* RewriteLog::here() {
  return logOfThread;
}

RewriteLog::RewriteLog(OpTracker& tracker, Settings settings)
    : tracker_(tracker), settings_(std::move(settings)), nextId_(settings_.firstId) {
  // Without hooks, nothing would tell when an address goes to another op.
  if (!hasHooks)
    return;
  known_.reserve(tracker.knownOps().size());
  for (const auto& [address, op] : tracker.knownOps())
    known_.insert({address, {op.id, op.name, address}});
}

RewriteLog::Watch::Watch(RewriteLog& log, OpTracker::Scope::Threads threads)
    : log_(log), outer_(std::exchange(logOfThread, &log)), tracking_(log.tracker_, threads) {
  log.diagnostics_ = &diagnostics_;
}

RewriteLog::Watch::~Watch() {
  logOfThread = outer_;
  log_.diagnostics_ = nullptr;
  llvm::append_range(log_.otherDiagnostics_, diagnostics_.take());
}

void RewriteLog::watch(llvm::function_ref<void()> pass) {
  const Watch watching(*this);
  pass();
}

std::vector<DiagnosticLog::Entry> RewriteLog::allDiagnostics() const {
  std::vector<DiagnosticLog::Entry> all;
  for (const Event& event : events_)
    llvm::append_range(all, event.diagnostics);
  llvm::append_range(all, otherDiagnostics_);
  return all;
}

RewriteLog::Tally& RewriteLog::tallyOf(const Attempt& attempt) {
  return tallies_.try_emplace(attempt.key(), Tally{attempt}).first->second;
}

OpId RewriteLog::idOf(mlir::Operation* op) const {
  const auto found = known_.find(op);
  return found != known_.end() && found->second.name == op->getName() ? found->second.id
                                                                      : OpId::None;
}

OpId RewriteLog::idOrOriginOf(mlir::Operation* op) const {
  return idOf(op) == OpId::None ? tracker_.originOf(op) : idOf(op);
}

size_t RewriteLog::contentHashOf(mlir::Operation* op) {
  return llvm::hash_combine(op->getName(), op->hashProperties(), op->getRawDictionaryAttrs(),
                            mlir::TypeRange(op->getResults()));
}

void RewriteLog::adopt(mlir::Operation* top, OpId parent,
                       std::vector<std::pair<KnownOp, OpId>>& made) {
  top->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (idOf(op) != OpId::None)
      return;
    made.emplace_back(
        KnownOp{OpId{nextId_++}, op->getName(), op, priorityOf(op), contentHashOf(op)},
        parent == OpId::None ? tracker_.originOf(op) : parent);
    known_.erase(op);
    known_.insert({op, made.back().first});
  });
}

void RewriteLog::beginDriver(llvm::ArrayRef<mlir::Operation*> roots) {
  closeOpenEvent();
  // A `firstId` of 0 means that the IR has no ids, so there is nothing to adopt.
  for (mlir::Operation* root : roots)
    if (root && settings_.firstId > 0 && transforms_.empty())
      adopt(root, OpId::None, madeEarlier_);
}

void RewriteLog::endDriver() {
  // The conversion is over: a fold that is still open is carried out, or undone with its constants.
  if (std::exchange(conversion_, {}) && draft_) {
    draft_->inserted.clear();
    if (!draft_->isCarriedOut)
      noteErased(draft_->root);
  }
  for (const auto& [op, event] :
       std::exchange(replaced_, llvm::DenseMap<mlir::Operation*, size_t>()))
    known_.erase(op);

  closeOpenEvent();
}

void RewriteLog::noteBuilder(const mlir::OpBuilder& builder) {
  if (ThreadActivity::here().drivers > 0 && !conversion_)
    conversion_ = ConversionState::of(builder);
}

bool RewriteLog::isDisabled(const Attempt& attempt, mlir::Operation* op) {
  if (!settings_.isDisabled)
    return false;
  closeOpenEvent();
  const OpId id = idOrOriginOf(op);
  if (!settings_.isDisabled(attempt, id))
    return false;
  if (settings_.keepsTries)
    tries_.push_back({attempt, id, "it is switched off"});
  return true;
}

void RewriteLog::begin(const Attempt& attempt, mlir::Operation* op) {
  closeOpenEvent();
  // A conversion comes back to an op only if it has undone the fold that replaced it.
  if (const auto undone = replaced_.find(op);
      undone != replaced_.end() && conversion_ && !conversion_->hasReplaced(op))
    rollBack(undone->second);
  if (settings_.beforeTry)
    settings_.beforeTry();
  if (transforms_.empty())
    llvm::append_range(otherDiagnostics_, diagnostics_->take());
  draft_ = {{attempt, idOrOriginOf(op)}, op};
  const auto addNeighbour = [&](mlir::Operation* other) {
    if (other && idOf(other) != OpId::None)
      draft_->neighbours.push_back(known_.at(other));
  };
  if (conversion_) {
    op->walk(addNeighbour);
    for (const mlir::Value operand : op->getOperands())
      addNeighbour(operand ? operand.getDefiningOp() : nullptr);
  }
  ++tallyOf(attempt).tries;
  draft_->start = std::chrono::steady_clock::now();
}

void RewriteLog::fail() {
  const Draft draft = *std::exchange(draft_, {});
  const Attempt& attempt = draft.event.attempt;
  tallyOf(attempt).time += std::chrono::steady_clock::now() - draft.start;
  if (attempt.kind != RewriteKind::Pattern || !settings_.keepsTries)
    return;
  tries_.push_back({attempt, draft.event.op, draft.reason});
  lastRefusedOp_ = attempt.opName->getStringRef();
}

size_t RewriteLog::succeed() {
  tallyOf(draft_->event.attempt).time += std::chrono::steady_clock::now() - draft_->start;
  lastRefusedOp_.clear();
  return commit();
}

void RewriteLog::awaitFold(bool isInPlace) {
  tallyOf(draft_->event.attempt).time += std::chrono::steady_clock::now() - draft_->start;
  draft_->isCarriedOut = isInPlace;
  if (isInPlace)
    noteModified(draft_->root);
}

void RewriteLog::closeOpenEvent() {
  if (!draft_)
    return;
  if (draft_->isCarriedOut || draft_->event.attempt.kind == RewriteKind::Erase ||
      (conversion_ && conversion_->hasReplaced(draft_->root)))
    commit();
  draft_.reset();
}

size_t RewriteLog::commit() {
  Draft draft = *std::exchange(draft_, {});
  if (!transforms_.empty()) {
    std::vector<Attempt>& patterns = transforms_.back().event.patterns;
    if (draft.event.attempt.kind != RewriteKind::Erase)
      ++tallyOf(patterns.emplace_back(draft.event.attempt)).successes;
    return patterns.size() - 1;
  }
  const size_t index = events_.size();
  Event& event = events_.emplace_back(std::move(draft.event));
  event.made = std::exchange(madeEarlier_, {});
  for (mlir::Operation* op : draft.inserted)
    if (!conversion_ || !conversion_->hasReplaced(op))
      adopt(op, event.op, event.made);
  for (const KnownOp& op : draft.neighbours)
    if (conversion_ && conversion_->hasReplaced(op.address) &&
        replaced_.try_emplace(op.address, index).second)
      event.removed.push_back(op);
  event.diagnostics = diagnostics_->take();
  if (event.attempt.kind != RewriteKind::Erase)
    ++tallyOf(event.attempt).successes;
  if (settings_.keepsTries)
    tries_.push_back({event.attempt, event.op, {}, index});
  if (settings_.afterEvent)
    settings_.afterEvent(index);
  return index;
}

void RewriteLog::rollBack(size_t event) {
  draft_.reset();
  if (!transforms_.empty()) {
    for (auto& patterns = transforms_.back().event.patterns; patterns.size() > event;
         patterns.pop_back())
      --tallyOf(patterns.back()).successes;
    return;
  }
  for (Event& undone : llvm::drop_begin(events_, event)) {
    if (std::exchange(undone.isRolledBack, true))
      continue;
    --tallyOf(undone.attempt).successes;
    for (const auto& [op, parent] : undone.made)
      known_.erase(op.address);
    for (const KnownOp& op : undone.removed)
      replaced_.erase(op.address);
  }
  for (Try& tried : llvm::reverse(tries_)) {
    if (tried.event && tried.reason.empty())
      tried.reason = tried.event != event ? "it was rolled back with the rewrite that led to it"
                     : lastRefusedOp_.empty()
                         ? "it was rolled back: an op that it made could not be legalized"
                         : "it was rolled back: the " + lastRefusedOp_ +
                               " that it made could not be legalized";
    if (tried.event == event)
      break;
  }
}

void RewriteLog::noteInserted(mlir::Operation* op) {
  noteVacated(op);
  known_.erase(op);
  if (draft_)
    draft_->inserted.insert(op);
}

void RewriteLog::noteModified(mlir::Operation* op) {
  if (draft_ && idOf(op) != OpId::None)
    draft_->event.changed.push_back(idOf(op));
}

void RewriteLog::noteErased(mlir::Operation* op) {
  noteVacated(op);
  if (!draft_)
    return;
  const auto found = known_.find(op);
  if (found != known_.end()) {
    draft_->event.removed.push_back(found->second);
    known_.erase(found);
  }
  draft_->inserted.remove(op);
  draft_->isCarriedOut |= op == draft_->root;
}

void RewriteLog::noteGoing(mlir::Operation* op) {
  const bool isRootThere = draft_ && !draft_->isCarriedOut;
  if (isRootThere && (draft_->root->isAncestor(op) || draft_->inserted.contains(op)))
    return;
  closeOpenEvent();
  // The ops nested in an erased op are erased first, starting with a terminator.
  mlir::Operation* owner = op->getParentOp();
  mlir::Operation* root = op->hasTrait<mlir::OpTrait::IsTerminator>() && owner &&
                                  owner->use_empty() && owner->getNumResults() > 0
                              ? owner
                              : op;
  draft_ = {{{RewriteKind::Erase, {}, root->getName(), root->getLoc(), root}, idOrOriginOf(root)},
            root};
}

void RewriteLog::Listener::notifyOperationInserted(mlir::Operation* op,
                                                   mlir::OpBuilder::InsertPoint previous) {
  if (isHeard() && !previous.isSet())
    log_.noteInserted(op);
  ForwardingListener::notifyOperationInserted(op, previous);
}

void RewriteLog::Listener::notifyOperationModified(mlir::Operation* op) {
  if (isHeard())
    log_.noteModified(op);
  ForwardingListener::notifyOperationModified(op);
}

void RewriteLog::Listener::notifyOperationReplaced(mlir::Operation* op,
                                                   mlir::ValueRange replacement) {
  if (!isInPattern_ && isHeard())
    log_.noteGoing(op);
  ForwardingListener::notifyOperationReplaced(op, replacement);
}

void RewriteLog::Listener::notifyOperationErased(mlir::Operation* op) {
  if (!isInPattern_ && isHeard())
    log_.noteGoing(op);
  if (isHeard())
    log_.noteErased(op);
  ForwardingListener::notifyOperationErased(op);
}

void RewriteLog::Listener::notifyMatchFailure(
    mlir::Location location, llvm::function_ref<void(mlir::Diagnostic&)> reasonCallback) {
  if (isInPattern_ && log_.settings_.keepsTries && log_.draft_) {
    mlir::Diagnostic reason(location, mlir::DiagnosticSeverity::Remark);
    reasonCallback(reason);
    // A helper's reason comes before the pattern's own, and both tell something.
    std::string& reasons = log_.draft_->reason;
    reasons += (reasons.empty() ? "" : "; ") + reason.str();
  }
  ForwardingListener::notifyMatchFailure(location, reasonCallback);
}

} // namespace passlens
