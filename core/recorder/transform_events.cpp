// A transform op changes its payload by any means, and few of them tell a listener. So its event is
// the difference between the ops before and after it. The patterns that it runs are a part of it.

#include "core/recorder/rewrite_log.h"

#include <llvm/ADT/DenseSet.h>

namespace passlens {

void RewriteLog::beginTransform(const Attempt& attempt, mlir::Operation* root, OpId target) {
  closeOpenEvent();
  if (settings_.beforeTry)
    settings_.beforeTry();
  if (!transforms_.empty()) {
    transforms_.back().hasInner = true;
  } else if (llvm::none_of(tallies_, [](const auto& entry) {
               return entry.second.attempt.kind == RewriteKind::Transform;
             })) {
    root->walk([&](mlir::Operation* op) {
      if (const auto found = known_.find(op); found != known_.end())
        found->second.contentHash = contentHashOf(op);
    });
  }
  llvm::append_range(otherDiagnostics_, diagnostics_->take());
  ++tallyOf(attempt).tries;
  transforms_.push_back({{attempt, target}, std::chrono::steady_clock::now()});
}

void RewriteLog::noteVacated(mlir::Operation* address) {
  if (transforms_.empty())
    return;
  if (const auto found = known_.find(address); found != known_.end()) {
    vacated_.push_back(found->second);
    known_.erase(found);
  }
}

void RewriteLog::takeChanges(mlir::Operation* root, Event& event) {
  llvm::DenseSet<mlir::Operation*> kept;
  std::vector<mlir::Operation*> made;
  root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (idOf(op) == OpId::None)
      return made.push_back(op);
    kept.insert(op);
    KnownOp& known = known_.find(op)->second;
    if (const size_t hash = contentHashOf(op); std::exchange(known.contentHash, hash) != hash)
      event.changed.push_back(known.id);
  });
  event.removed = std::exchange(vacated_, {});
  for (const auto& [address, op] : known_)
    if (!kept.contains(address))
      event.removed.push_back(op);
  llvm::sort(event.removed, [](const KnownOp& a, const KnownOp& b) { return a.id < b.id; });

  // The tracker knows a new op's origin from before the pass. Its parent is an op of the same
  // origin that went just now: one of its own name, or else the one that best represents them all.
  llvm::DenseMap<OpId, const KnownOp*> representatives;
  llvm::DenseMap<std::pair<OpId, mlir::OperationName>, OpId> namesakes;
  for (const KnownOp& op : event.removed) {
    if (const auto found = known_.find(op.address);
        found != known_.end() && found->second.id == op.id)
      known_.erase(found);
    const OpId origin = firstOrigins_.try_emplace(op.id, op.id).first->second;
    const KnownOp*& best = representatives[origin];
    best = !best || op.priority > best->priority ? &op : best;
    namesakes.try_emplace({origin, op.name}, op.id);
  }
  for (mlir::Operation* op : made) {
    const KnownOp known{OpId{nextId_++}, op->getName(), op, priorityOf(op), contentHashOf(op)};
    const OpId origin = firstOrigins_[known.id] = tracker_.originOf(op);
    const KnownOp* best = origin == OpId::None ? nullptr : representatives.lookup(origin);
    const auto namesake = namesakes.find({origin, known.name});
    event.made.emplace_back(known, !best                         ? origin
                                   : namesake != namesakes.end() ? namesake->second
                                                                 : best->id);
    known_.insert({op, known});
  }
}

void RewriteLog::endTransform(mlir::Operation* root, bool mayHaveChanged,
                              const std::string& failure,
                              llvm::function_ref<std::vector<Handle>()> handlesAfter) {
  closeOpenEvent();
  OpenTransform ended = std::move(transforms_.back());
  transforms_.pop_back();
  Event& event = ended.event;
  Tally& tally = tallyOf(event.attempt);
  if (!ended.hasInner)
    tally.time += std::chrono::steady_clock::now() - ended.start;
  tally.successes += failure.empty() ? 1 : 0;
  if (mayHaveChanged || !event.patterns.empty() || !vacated_.empty())
    takeChanges(root, event);
  event.diagnostics = diagnostics_->take();
  // An op that only ran other ops has nothing of its own to show.
  if (ended.hasInner && event.made.empty() && event.removed.empty() && event.changed.empty() &&
      event.diagnostics.empty() && event.attempt.op->getNumResults() == 0)
    return;
  event.handles = handlesAfter();
  if (settings_.keepsTries)
    tries_.push_back({event.attempt, event.op, failure, events_.size()});
  event.failure = failure;
  events_.push_back(std::move(event));
  if (settings_.afterEvent)
    settings_.afterEvent(events_.size() - 1);
}

} // namespace passlens
