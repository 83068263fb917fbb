#include "core/recorder/file/known_ops.h"

namespace passlens {

std::pair<int, int> KnownOps::Start::sourceOf(OpId op) {
  if (!std::exchange(isSorted_, true))
    llvm::sort(sources_);
  const auto found = llvm::lower_bound(sources_, std::pair(op, 0));
  return {found != sources_.end() && found->first == op ? found->second : 0, 0};
}

std::unique_ptr<KnownOps::Start> KnownOps::startFrom(mlir::Operation* root) const {
  auto start = std::make_unique<Start>();
  TracedOps ops;
  const auto add = [&](mlir::Operation* op, const Entry& entry) {
    ops.push_back({op, entry.name, entry.location, entry.priority, entry.id, {}});
    start->sources_.emplace_back(entry.id, entry.source);
  };
  if (root)
    root->walk([&](mlir::Operation* op) {
      if (const auto known = ops_.find(op);
          known != ops_.end() && known->second.name == op->getName())
        add(op, known->second);
    });
  else
    for (const auto& [op, entry] : ops_)
      add(op, entry);
  start->tracker_.startFrom(ops);
  return start;
}

void KnownOps::update(Start& start, TracedOps& ops) {
  llvm::DenseMap<int, const OpTracker::KnownOp*> gone;
  for (const auto& [address, op] : start.tracker_.knownOps()) {
    // A pass on another op may have been given the address since.
    if (const auto known = ops_.find(address);
        known != ops_.end() && known->second.id == op.id && op.isGone)
      ops_.erase(known);
    if (op.isGone)
      gone[static_cast<int>(op.id)] = &op;
  }
  adoptOrphans(ops);
  for (TracedOp& op : ops) {
    // Passes often build an op again in order to change it. To the user it is still that op.
    const auto old = op.id == OpId::None && op.parents.size() == 1
                         ? gone.find(static_cast<int>(op.parents[0]))
                         : gone.end();
    if (old != gone.end() && old->second->name == op.name && old->second->location == op.location) {
      op.id = op.parents[0];
      gone.erase(old);
    }
    const int source = op.parents.empty() ? nextId_ + 1 : start.sourceOf(op.parents[0]).first;
    if (op.id == OpId::None)
      op.id = OpId{nextId_++};
    else
      op.parents.clear();
    const Entry entry{op.id, source, op.name, op.location, op.priority};
    ops_.try_emplace(op.op, entry).first->second = entry;
  }
}

int KnownOps::numberOfAttributes(mlir::Operation* op) {
  const size_t hash = llvm::hash_combine(op->hashProperties(), op->getRawDictionaryAttrs());
  return attributes_.try_emplace(hash, attributes_.size()).first->second;
}

} // namespace passlens
