#include "core/engine/record/lineage.h"

#include "core/engine/qt_strings.h"
#include "core/engine/record/prefetch.h"
#include "core/engine/record/stamps.h"

#include <mlir/IR/Threading.h>

#include <ranges>

// Between passes, each op's location is a stamp with its id. Passes hand an op's location on to the
// ops that replace it, alone or fused with others, so after a pass the stamps in a location name an
// op's parents. Of the ops that carry a stamp and have the stamped op's name, one is taken to be
// that op still. Ops that were built with no location take the parents of a user, or else of the op
// around them.

namespace passlens {
namespace {

size_t valueHashOf(mlir::Operation* op) {
  return op->hasTrait<mlir::OpTrait::ConstantLike>() ? static_cast<size_t>(op->hashProperties())
                                                     : 0;
}

} // namespace

int standingOf(mlir::Operation* op) {
  int depth = 0;
  for (mlir::Operation* outer = op->getParentOp(); outer; outer = outer->getParentOp())
    ++depth;
  const bool isMinor = op->getNumOperands() + op->getNumRegions() == 0 ||
                       op->hasTrait<mlir::OpTrait::IsTerminator>();
  return (isMinor ? -1000 : 0) - (20 * depth) + (op->getNumRegions() > 0 ? 10 : 0) +
         std::min<int>(op->getNumOperands(), 9);
}

class Lineage::Update {
public:
  Update(Lineage& lineage, mlir::ModuleOp module, const SourcePositions& strangers)
      : lineage_(lineage), strangers_(strangers) {
    module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      prefetchAfter(op);
      Entry& entry = entries_.emplace_back(op, op->getName(), valueHashOf(op), standingOf(op),
                                           idOf(op), op->getLoc());
      entry.realLocation = unstamped(op->getLoc(), entry.parents);
      entry.isStranger = entry.parents.empty() && strangers.contains(op);
      unstampArgumentsOf(op);
    });
  }

  void apply() {
    recoverLostStamps();
    findSurvivors();
    adoptOrphans();
    for (const OpId id : std::exchange(lineage_.living_, {}))
      lineage_.recordOf(id).goneIn = lineage_.latestStep_;
    for (Entry& entry : entries_) {
      if (entry.id == OpId::None)
        entry.id = lineage_.add({.name = entry.name,
                                 .parents = std::move(entry.parents),
                                 .bornIn = lineage_.latestStep_,
                                 .standing = entry.standing});
      Record& record = lineage_.recordOf(entry.id);
      record.address = entry.op;
      if (entry.isStranger)
        record.source = strangers_.lookup(entry.op);
      record.goneIn = {INT_MAX};
      record.valueHash = entry.valueHash;
      lineage_.living_.push_back(entry.id);
    }
    stampAll();
  }

private:
  /// It repeats what is asked of the op, since a large module's ops are slow to come back to.
  struct Entry {
    mlir::Operation* op;
    mlir::OperationName name;
    size_t valueHash;
    int standing;
    OpId stamped;
    mlir::Location realLocation;
    llvm::SmallVector<OpId, 1> parents;
    /// Set if the op was there before the pass.
    OpId id = OpId::None;
    bool isStranger = false;
  };

  static bool isOrphan(const Entry& entry) { return entry.parents.empty() && !entry.isStranger; }

  /// The folder erases the location of each constant that it hoists, and some passes run unstamped.
  void recoverLostStamps() {
    llvm::DenseMap<mlir::Operation*, Entry*> orphans;
    for (Entry& entry : llvm::make_filter_range(entries_, isOrphan))
      orphans[entry.op] = &entry;
    if (orphans.empty())
      return;
    for (const OpId id : lineage_.living_) {
      const Record& record = lineage_.recordOf(id);
      Entry* orphan = orphans.lookup(record.address);
      if (orphan && record.name == orphan->name && record.valueHash == orphan->valueHash)
        orphan->parents = {id};
    }
  }

  void findSurvivors() {
    std::vector<Entry*> heirs(lineage_.records_.size());
    for (Entry& entry : entries_) {
      for (const OpId parent : entry.parents) {
        const Record& record = lineage_.recordOf(parent);
        Entry*& heir = heirs[static_cast<size_t>(parent)];
        const bool isFirstOfItsName = !heir && entry.parents.size() == 1;
        if (record.name != entry.name || (record.address != entry.op && !isFirstOfItsName))
          continue;
        if (heir)
          heir->id = OpId::None;
        heir = &entry;
        entry.id = parent;
        break;
      }
    }
  }

  void adoptOrphans() {
    const auto orphans = llvm::to_vector(
        llvm::make_pointer_range(llvm::make_filter_range(llvm::drop_begin(entries_), isOrphan)));
    llvm::DenseMap<mlir::Operation*, const Entry*> guardians;
    for (const Entry* orphan : orphans) {
      guardians.try_emplace(orphan->op->getParentOp());
      for (mlir::Operation* user : orphan->op->getUsers())
        guardians.try_emplace(user);
    }
    for (const Entry& entry : entries_)
      if (const auto found = guardians.find(entry.op); found != guardians.end())
        found->second = &entry;
    // Backwards, since a user may be an orphan too.
    for (Entry* orphan : llvm::reverse(orphans))
      for (mlir::Operation* user : orphan->op->getUsers())
        if (const Entry* guardian = isOrphan(*orphan) ? guardians.lookup(user) : nullptr)
          orphan->parents = guardian->parents;
    // The module holds everything, so it tells nothing of an op's origin.
    for (Entry* orphan : orphans)
      if (isOrphan(*orphan) && orphan->op->getParentOp() != entries_.front().op)
        orphan->parents = guardians.lookup(orphan->op->getParentOp())->parents;
  }

  /// Each new stamp waits for a place in a large table of the context's, so threads share them.
  void stampAll() const {
    constexpr size_t batch = 1024;
    mlir::parallelFor(entries_.front().op->getContext(), 0,
                      llvm::divideCeil(entries_.size(), batch), [&](size_t index) {
                        for (const Entry& entry :
                             entries_ | std::views::drop(index * batch) | std::views::take(batch))
                          if (entry.stamped != entry.id)
                            stamp(entry.op, entry.id, entry.realLocation);
                      });
  }

  Lineage& lineage_;
  const SourcePositions& strangers_;
  /// Not a vector, whose one large block would be fresh pages after every pass.
  std::deque<Entry> entries_;
};

OpId Lineage::add(Life life) {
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

void Lineage::adoptInput(mlir::ModuleOp module, const SourcePositions& positions) {
  const std::scoped_lock lock(mutex_);
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const OpId id = add({.name = op->getName(), .bornIn = latestStep_, .standing = standingOf(op)});
    Record& record = records_.back();
    record.address = op;
    record.isTraced = true;
    record.valueHash = valueHashOf(op);
    record.source = positions.lookup(op);
    if (!record.source && op != module)
      record.source = recordOf(idOf(op->getParentOp())).source;
    living_.push_back(id);
    stamp(op, id, op->getLoc());
  });
  inputCount_ = static_cast<int>(records_.size());
}

void Lineage::beforePass(mlir::ModuleOp module, const QString& passName) {
  // These look at what kind of location an op has. They build no ops, so addresses are enough.
  if (passName == "cse" || passName == "ensure-debug-info-scope-on-llvm-func")
    removeStamps(module);
}

void Lineage::afterPass(mlir::ModuleOp module, StepIndex step, const SourcePositions& strangers) {
  const std::scoped_lock lock(mutex_);
  latestStep_ = step;
  Update(*this, module, strangers).apply();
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

Life Lineage::lifeOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return static_cast<const Life&>(recordOf(op));
}

std::vector<OpId> Lineage::childrenOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  return recordOf(op).children;
}

QList<OpId> Lineage::forebearsOf(OpId op) const {
  const std::scoped_lock lock(mutex_);
  QList<OpId> forebears;
  while (!recordOf(op).parents.empty()) {
    op = recordOf(op).parents.front();
    forebears.prepend(op);
  }
  return forebears;
}

QList<OpId> Lineage::inputOpsAt(Position place) const {
  const std::scoped_lock lock(mutex_);
  QList<OpId> ops;
  for (int id = 0; id < inputCount_; ++id)
    if (records_[id].bornIn.value == 0 &&
        (records_[id].source == place ||
         (place.column == 0 && records_[id].source.line == place.line)))
      ops += OpId{id};
  return ops;
}

OpId Lineage::heirOf(OpId op, const QString& name) const {
  const std::scoped_lock lock(mutex_);
  const auto isNamed = [&](OpId id) { return opNameOf(recordOf(id).name) == name; };
  if (op == OpId::None || isNamed(op))
    return op;
  const auto children = llvm::reverse(recordOf(op).children);
  const auto heir = llvm::find_if(children, isNamed);
  return heir == children.end() ? op : *heir;
}

void Lineage::countOps(Step& step) const {
  const std::scoped_lock lock(mutex_);
  llvm::DenseMap<mlir::OperationName, int> counts;
  step.hasIr = true;
  step.ops = static_cast<int>(living_.size());
  for (const OpId op : living_) {
    ++counts[recordOf(op).name];
    step.traced += recordOf(op).isTraced ? 1 : 0;
  }
  for (const auto& [name, count] : counts)
    step.opCounts += {opNameOf(name), count};
  std::ranges::sort(step.opCounts, {}, &OpCount::name);
}

void Lineage::stampAs(mlir::Operation* op, OpId id) {
  stamp(op, id, unstamped(op->getLoc()));
  unstampArgumentsOf(op);
}

Subject Lineage::subjectOf(mlir::Operation* op) const {
  return subjectOf(op->getLoc());
}

Subject Lineage::subjectOf(mlir::Location location) const {
  llvm::SmallVector<OpId> stamps;
  unstamped(location, stamps);
  const std::scoped_lock lock(mutex_);
  return stamps.empty() ? Subject{} : Subject{stamps.front(), recordOf(stamps.front()).source};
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

OpId Lineage::addBorn(mlir::OperationName name, OpId parent, int standing, StepIndex step) {
  const std::scoped_lock lock(mutex_);
  Life life{.name = name, .bornIn = step, .standing = standing};
  if (parent != OpId::None)
    life.parents.push_back(parent);
  return add(std::move(life));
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
