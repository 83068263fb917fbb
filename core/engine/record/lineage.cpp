#include "core/engine/record/lineage.h"

#include "core/engine/qt_strings.h"
#include "core/engine/record/stamps.h"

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
    entries_.reserve(lineage.living_.size());
    module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      Entry& entry = entries_.emplace_back(op, op->getLoc());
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
    for (const Entry& entry : entries_) {
      const OpId id = entry.id == OpId::None ? lineage_.add(entry.op, entry.parents) : entry.id;
      Record& record = lineage_.recordOf(id);
      record.address = entry.op;
      if (entry.isStranger)
        record.source = strangers_.lookup(entry.op);
      record.goneIn = {INT_MAX};
      record.valueHash = valueHashOf(entry.op);
      lineage_.living_.push_back(id);
      stamp(entry.op, id, entry.realLocation);
    }
  }

private:
  struct Entry {
    mlir::Operation* op;
    mlir::Location realLocation;
    llvm::SmallVector<OpId, 1> parents;
    /// Set if the op was there before the pass.
    OpId id = OpId::None;
    bool isStranger = false;
  };

  static bool isOrphan(const Entry& entry) { return entry.parents.empty() && !entry.isStranger; }

  /// The folder erases the location of each constant that it hoists, and some passes run unstamped.
  void recoverLostStamps() {
    if (llvm::none_of(entries_, isOrphan))
      return;
    llvm::DenseMap<mlir::Operation*, OpId> byAddress(lineage_.living_.size());
    for (const OpId id : lineage_.living_)
      byAddress[lineage_.recordOf(id).address] = id;
    for (Entry& entry : llvm::make_filter_range(entries_, isOrphan)) {
      const auto found = byAddress.find(entry.op);
      if (found == byAddress.end())
        continue;
      const Record& record = lineage_.recordOf(found->second);
      if (record.name == entry.op->getName() && record.valueHash == valueHashOf(entry.op))
        entry.parents.push_back(found->second);
    }
  }

  void findSurvivors() {
    std::vector<Entry*> heirs(lineage_.records_.size());
    for (Entry& entry : entries_) {
      for (const OpId parent : entry.parents) {
        const Record& record = lineage_.recordOf(parent);
        Entry*& heir = heirs[static_cast<size_t>(parent)];
        const bool isFirstOfItsName = !heir && entry.parents.size() == 1;
        if (record.name != entry.op->getName() || (record.address != entry.op && !isFirstOfItsName))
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
    if (llvm::none_of(entries_, isOrphan))
      return;
    llvm::DenseMap<mlir::Operation*, const Entry*> byOp(entries_.size());
    for (const Entry& entry : entries_)
      byOp[entry.op] = &entry;
    // Backwards, since a user may be an orphan too.
    for (Entry& entry : llvm::reverse(entries_))
      for (mlir::Operation* user : entry.op->getUsers())
        if (const Entry* guardian = isOrphan(entry) ? byOp.lookup(user) : nullptr)
          entry.parents = guardian->parents;
    // The module holds everything, so it tells nothing of an op's origin.
    for (Entry& entry : llvm::make_filter_range(llvm::drop_begin(entries_), isOrphan))
      if (entry.op->getParentOp() != entries_.front().op)
        entry.parents = byOp.lookup(entry.op->getParentOp())->parents;
  }

  Lineage& lineage_;
  const SourcePositions& strangers_;
  std::vector<Entry> entries_;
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

OpId Lineage::add(mlir::Operation* op, llvm::ArrayRef<OpId> parents) {
  const OpId id = add({.name = op->getName(),
                       .parents = llvm::SmallVector<OpId, 1>(parents),
                       .bornIn = latestStep_,
                       .standing = standingOf(op)});
  recordOf(id).address = op;
  recordOf(id).valueHash = valueHashOf(op);
  return id;
}

void Lineage::adoptInput(mlir::ModuleOp module, const SourcePositions& positions) {
  const std::scoped_lock lock(mutex_);
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const OpId id = add(op, {});
    Record& record = records_.back();
    record.isTraced = true;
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
