#include "core/recorder/snapshots/lineage.h"

#include "core/recorder/stamps.h"

#include <mlir/IR/Threading.h>

namespace passlens {

OpId Lineage::add(OpLifetime life) {
  const auto id = static_cast<OpId>(records_.size());
  Record record{std::move(life)};
  if (!record.parents.empty()) {
    record.source = recordOf(record.parents.front()).source;
    record.isTraced = recordOf(record.parents.front()).isTraced;
  }
  for (const OpId parent : record.parents)
    recordOf(parent).children.push_back(id);
  records_.push_back(std::move(record));
  return id;
}

TracedOps Lineage::adoptInput(mlir::ModuleOp module, const SourcePositions& positions) {
  TracedOps ops = untracedOpsOf(module);
  const std::scoped_lock lock(mutex_);
  for (TracedOp& op : ops) {
    op.id = add({.name = op.name, .bornIn = latestStep_, .priority = op.priority});
    Record& record = records_.back();
    record.isTraced = true;
    for (mlir::Operation* outer = op.op; outer && !record.source; outer = outer->getParentOp())
      record.source = positions.lookup(outer);
  }
  inputCount_ = static_cast<int>(records_.size());
  settle(ops);
  return ops;
}

void Lineage::addStep(TracedOps& ops, StepIndex step) {
  const std::scoped_lock lock(mutex_);
  latestStep_ = step;
  for (const OpId id : living_)
    recordOf(id).goneIn = step;
  keepSurvivors(ops);
  adoptOrphans(ops);
  for (TracedOp& op : ops) {
    if (op.id != OpId::None)
      continue;
    op.id = add({.name = op.name,
                 .parents = std::move(op.parents),

                 .bornIn = step,
                 .priority = op.priority});
  }
  settle(ops);
}

void Lineage::keepSurvivors(TracedOps& ops) {
  for (const TracedOp& op : ops)
    if (op.id != OpId::None)
      recordOf(op.id).goneIn = {INT_MAX};
  // Passes often build an op again in order to change it. To the user it is still that op.
  for (TracedOp& op : ops) {
    if (op.id != OpId::None || op.parents.size() != 1)
      continue;
    Record& parent = recordOf(op.parents.front());
    if (parent.goneIn == latestStep_ && parent.name == op.name && parent.location == op.location) {
      op.id = op.parents.front();
      parent.goneIn = {INT_MAX};
    }
  }
}

void Lineage::settle(const TracedOps& ops) {
  living_.resize(ops.size());
  // Uniquing a new stamp in the context's large table is slow, so threads share the work.
  constexpr size_t batch = 1024;
  mlir::parallelFor(
      ops.front().op->getContext(), 0, llvm::divideCeil(ops.size(), batch), [&](size_t part) {
        for (size_t at = part * batch; at < std::min(ops.size(), (part + 1) * batch); ++at) {
          Record& record = recordOf(living_[at] = ops[at].id);
          record.address = ops[at].op;
          if (std::exchange(record.location, ops[at].location) != ops[at].location)
            record.stamp = stampOf(ops[at].id, ops[at].location);
        }
      });
}

void Lineage::stamp(mlir::ModuleOp module) const {
  const std::scoped_lock lock(mutex_);
  auto id = living_.begin();
  module->walk<mlir::WalkOrder::PreOrder>(
      [&](mlir::Operation* op) { op->setLoc(recordOf(*id++).stamp); });
}

OpId Lineage::idOf(mlir::Operation* op) {
  return idOfStamp(op->getLoc());
}

mlir::Operation* Lineage::find(mlir::ModuleOp module, OpId id) {
  mlir::Operation* found = nullptr;
  module->walk([&](mlir::Operation* op) { found = idOf(op) == id ? op : found; });
  return found;
}

void Lineage::removeStamps(mlir::ModuleOp module) {
  module->walk([](mlir::Operation* op) { op->setLoc(unstamped(op->getLoc())); });
}

bool Lineage::knows(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return static_cast<size_t>(op) < records_.size();
}

OpLifetime Lineage::lifetimeOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return static_cast<const OpLifetime&>(recordOf(op));
}

std::vector<OpId> Lineage::childrenOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return recordOf(op).children;
}

std::vector<OpId> Lineage::ancestorsOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  std::vector<OpId> ancestors;
  while (!recordOf(op).parents.empty()) {
    op = recordOf(op).parents.front();
    ancestors.push_back(op);
  }
  std::ranges::reverse(ancestors);
  return ancestors;
}

std::vector<OpId> Lineage::inputOpsAt(Position place) const {
  const std::scoped_lock lock(mutex_);
  std::vector<OpId> ops;
  for (int id = 0; id < inputCount_; ++id)
    if (records_[id].bornIn.value == 0 &&
        (records_[id].source == place ||
         (place.column == 0 && records_[id].source.line == place.line)))
      ops.push_back(OpId{id});
  return ops;
}

OpId Lineage::derivedOp(OpId origin, mlir::Operation* address, llvm::StringRef name) const {
  if (origin == OpId::None)
    return origin;
  const std::scoped_lock lock(mutex_);
  const auto firstThat = [&](const auto& fits) {
    const auto children = llvm::reverse(recordOf(origin).children);
    const auto child = fits(origin) ? children.end() : llvm::find_if(children, fits);
    return child != children.end() ? *child : fits(origin) ? origin : OpId::None;
  };
  const OpId exact = firstThat([&](OpId id) {
    return address && recordOf(id).address == address && recordOf(id).goneIn.value == INT_MAX;
  });
  if (exact != OpId::None)
    return exact;
  const OpId named = firstThat([&](OpId id) { return recordOf(id).name.getStringRef() == name; });
  return named == OpId::None ? origin : named;
}

OpCounts Lineage::countOps() const {
  const std::scoped_lock lock(mutex_);
  OpCounts counts{static_cast<int>(living_.size())};
  for (const OpId op : living_) {
    ++counts.byName[recordOf(op).name];
    counts.traced += recordOf(op).isTraced ? 1 : 0;
  }
  return counts;
}

SourceFinder Lineage::sourceFinder() const {
  return [this](OpId op) {
    const Position source = subjectOf(op).source;
    return std::pair(source.line, source.column);
  };
}

Subject Lineage::subjectOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return op == OpId::None ? Subject{} : Subject{op, recordOf(op).source};
}

int Lineage::count() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(records_.size());
}

void Lineage::restart() {
  const std::scoped_lock lock(mutex_);
  for (Record& record : records_) {
    record.bornIn = {record.goneIn.value == INT_MAX ? 0 : INT_MAX};
    record.parents.clear();
    record.children.clear();
  }
  inputCount_ = static_cast<int>(records_.size());
}

OpId Lineage::addBorn(mlir::OperationName name, OpId parent, int priority, StepIndex step) {
  const std::scoped_lock lock(mutex_);
  OpLifetime life{.name = name, .bornIn = step, .priority = priority};
  if (parent != OpId::None)
    life.parents.push_back(parent);
  return add(std::move(life));
}

OpId Lineage::addOp(OpLifetime life) {
  const std::scoped_lock lock(mutex_);
  const OpId id = add(std::move(life));
  if (records_.back().bornIn.value == 0) {
    records_.back().isTraced = true;
    inputCount_ = static_cast<int>(records_.size());
  }
  return id;
}

bool Lineage::isTraced(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return recordOf(op).isTraced;
}

void Lineage::markGone(OpId op, StepIndex step) {
  const std::scoped_lock lock(mutex_);
  recordOf(op).goneIn = step;
}

void Lineage::keepOnly(mlir::ModuleOp module, StepIndex step) {
  const std::scoped_lock lock(mutex_);
  for (Record& record : records_)
    record.goneIn = std::min(record.goneIn, step);
  module->walk([&](mlir::Operation* op) { recordOf(idOf(op)).goneIn = {INT_MAX}; });
}

} // namespace passlens
