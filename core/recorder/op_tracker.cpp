#include "core/recorder/op_tracker.h"

#include "core/recorder/stamps.h"
#include "core/recorder/thread_activity.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/OpDefinition.h>

#include <atomic>

namespace passlens {
namespace {

/// A chain of rewrites can fuse a location of thousands of parts into each of thousands of ops.
constexpr int mostLocationParts = 16;

/// Guards the trackers that hooks report to.
std::mutex trackerMutex;
std::atomic<OpTracker*> trackerOfAllThreads = nullptr;

OpTracker* trackerOf(const ThreadActivity& thread) {
  return thread.tracker ? thread.tracker : trackerOfAllThreads.load();
}

template <class Use>
auto withTracker(const Use& use, std::invoke_result_t<Use, OpTracker&> otherwise) {
  const std::scoped_lock lock(trackerMutex);
  OpTracker* tracker = trackerOf(ThreadActivity::here());
  return tracker ? use(*tracker) : otherwise;
}

llvm::SmallVector<mlir::Location, 2> partsOf(mlir::Location location) {
  using Parts = llvm::SmallVector<mlir::Location, 2>;
  return llvm::TypeSwitch<mlir::LocationAttr, Parts>(location)
      .Case([](mlir::FusedLoc fused) {
        return Parts(fused.getLocations().take_front(mostLocationParts));
      })
      .Case([](mlir::CallSiteLoc call) { return Parts{call.getCallee(), call.getCaller()}; })
      .Case([](mlir::NameLoc named) { return Parts{named.getChildLoc()}; })
      .Default(Parts());
}

} // namespace

OpTracker::Scope::Scope(OpTracker& tracker, Threads threads) {
  const std::scoped_lock lock(trackerMutex);
  outer_ = std::exchange(ThreadActivity::here().tracker, &tracker);
  hasOtherThreads_ = threads == Threads::All && !trackerOfAllThreads;
  if (hasOtherThreads_)
    trackerOfAllThreads = &tracker;
}

OpTracker::Scope::~Scope() {
  const std::scoped_lock lock(trackerMutex);
  ThreadActivity::here().tracker = outer_;
  if (hasOtherThreads_)
    trackerOfAllThreads = nullptr;
}

OpTracker::OpTracker(SourceFinder sourceOf, mlir::Operation* stamped)
    : sourceOf_(std::move(sourceOf)) {
  TracedOps ops = untracedOpsOf(stamped);
  for (TracedOp& op : ops) {
    op.id = idOfStamp(op.location);
    op.op->setLoc(op.location = unstamped(op.location));
  }
  startFrom(ops);
}

void OpTracker::startFrom(const TracedOps& ops) {
  known_.clear();
  built_.clear();
  holders_.reset();
  known_.reserve(ops.size());
  for (const TracedOp& op : ops)
    known_.insert({op.op, {op.id, op.name, op.location, op.priority}});
}

bool OpTracker::isActive() {
  return trackerOf(ThreadActivity::here()) != nullptr;
}

void OpTracker::noteBuilt(mlir::Operation* op, mlir::Operation* root,
                          mlir::LocationAttr rootLocation) {
  withTracker(
      [&](OpTracker& tracker) {
        tracker.note(op, tracker.originOfBuilt(op, root, rootLocation));
        return true;
      },
      false);
}

void OpTracker::noteCloned(mlir::Operation* clone, mlir::Operation* original) {
  withTracker(
      [&](OpTracker& tracker) {
        tracker.note(clone, tracker.originAt(original));
        return true;
      },
      false);
}

OpId OpTracker::originByAddress(mlir::Operation* op) {
  return withTracker([&](const OpTracker& tracker) { return tracker.originAt(op).op; }, OpId::None);
}

std::pair<OpId, std::pair<int, int>> OpTracker::subjectByAddress(mlir::Operation* op,
                                                                 const ThreadActivity& thread) {
  const std::scoped_lock lock(trackerMutex);
  const OpTracker* tracker = trackerOf(thread);
  const OpId id = tracker ? tracker->originAt(op).op : OpId::None;
  return {id, tracker ? tracker->sourceOf_(id) : std::pair(0, 0)};
}

OpId OpTracker::originByLocation(mlir::Location location) {
  return withTracker(
      [&](OpTracker& tracker) {
        const auto parents = tracker.parentsOf(location, {});
        return parents.empty() ? OpId::None : parents.front();
      },
      OpId::None);
}

OpId OpTracker::originOf(mlir::Operation* op) {
  const std::scoped_lock lock(trackerMutex);
  Origin origin = originAt(op);
  if (!hasHooks && origin.location != op->getLoc())
    origin = {};
  if (origin.op != OpId::None && origin.evidence != Evidence::Root)
    return origin.op;
  const auto parents = parentsOf(op->getLoc(), origin);
  return parents.empty() ? OpId::None : parents.front();
}

void OpTracker::note(mlir::Operation* op, Origin origin) {
  // Other threads build ops that are no concern of this pass, and those need no entry.
  if (origin.op != OpId::None || known_.contains(op))
    built_[op] = origin;
  else
    built_.erase(op);
}

OpTracker::Origin OpTracker::originAt(mlir::Operation* address) const {
  if (const auto built = built_.find(address); built != built_.end())
    return built->second;
  const auto known = known_.find(address);
  return known == known_.end() ? Origin()
                               : Origin{known->second.id, Evidence::Firm, known->second.location};
}

OpTracker::Origin OpTracker::originOfBuilt(mlir::Operation* op, mlir::Operation* root,
                                           mlir::LocationAttr rootLocation) const {
  const mlir::Location location = op->getLoc();
  const bool hasLocation = !mlir::isa<mlir::UnknownLoc>(location);
  const auto originBy = [&](mlir::Operation* other, Evidence evidence) {
    Origin origin = originAt(other);
    origin.evidence = std::max(origin.evidence, evidence);
    return origin;
  };
  if (root && (rootLocation == location || !hasLocation))
    return originBy(root, Evidence::Firm);

  // A builder inserts just before the op that is being replaced, or else just after it.
  llvm::SmallVector<mlir::Operation*, 8> neighbours;
  if (op->getBlock())
    neighbours = {op->getNextNode(), op->getPrevNode(), op->getParentOp()};
  if (hasLocation)
    for (const mlir::Value operand : op->getOperands())
      neighbours.push_back(operand ? operand.getDefiningOp() : nullptr);
  // A constant is hoisted away from its users, so without a location its neighbours tell nothing.
  else if (op->hasTrait<mlir::OpTrait::ConstantLike>())
    neighbours.clear();
  for (mlir::Operation* neighbour : neighbours)
    if (neighbour && neighbour->getLoc() == location && originAt(neighbour).op != OpId::None)
      return originBy(neighbour, hasLocation ? Evidence::Firm : Evidence::Neighbour);
  return root ? originBy(root, Evidence::Root) : Origin();
}

const llvm::DenseMap<mlir::Location, OpTracker::Holders>& OpTracker::holders() {
  if (holders_)
    return *holders_;
  holders_.emplace();
  for (const KnownOp& op : llvm::make_second_range(known_)) {
    Holders& holders = (*holders_)[op.location];
    const KnownOp* other = holders.representative;
    if (!other || (op.isGone && !other->isGone)) {
      holders = {&op, false, true};
    } else if (op.isGone == other->isGone) {
      holders.areSeveral = true;
      holders.haveOneSource = holders.haveOneSource && sourceOf_(op.id) == sourceOf_(other->id);
      if (std::pair(op.priority, other->id) > std::pair(other->priority, op.id))
        holders.representative = &op;
    }
  }
  holders_->erase(mlir::UnknownLoc::get(known_.begin()->second.location.getContext()));
  return *holders_;
}

void OpTracker::addHolders(mlir::Location location, llvm::SmallVectorImpl<OpId>& parents,
                           int& partsLeft) {
  if (partsLeft-- <= 0)
    return;
  const Holders found = holders().lookup(location);
  if (!found.representative) {
    for (const mlir::Location part : partsOf(location))
      addHolders(part, parents, partsLeft);
  } else if ((!found.areSeveral || (found.haveOneSource && parents.empty())) &&
             !llvm::is_contained(parents, found.representative->id)) {
    parents.push_back(found.representative->id);
  }
}

llvm::SmallVector<OpId, 1> OpTracker::parentsOf(mlir::Location location, Origin origin) {
  llvm::SmallVector<OpId, 1> parents;
  const bool isSimple = partsOf(location).empty();
  // A fused location covers the root and other ops. A simple one that differs is another op's.
  if (origin.op != OpId::None && (origin.evidence != Evidence::Root || !isSimple))
    parents.push_back(origin.op);
  if (int partsLeft = mostLocationParts;
      !mlir::isa<mlir::UnknownLoc>(location) &&
      (parents.empty() || (!isSimple && location != origin.location)))
    addHolders(location, parents, partsLeft);
  if (parents.empty() && origin.op != OpId::None)
    parents.push_back(origin.op);
  return parents;
}

TracedOps OpTracker::trace(mlir::Operation* root, bool wasWatched) {
  TracedOps ops = untracedOpsOf(root);
  holders_.reset();
  for (KnownOp& known : llvm::make_second_range(known_))
    known.isGone = true;
  for (TracedOp& op : ops) {
    const auto known = known_.find(op.op);
    if (known != known_.end() && known->second.name == op.name && !built_.contains(op.op) &&
        (wasWatched || known->second.location == op.location)) {
      known->second.isGone = false;
      op.parents = {op.id = known->second.id};
    }
  }
  std::optional<llvm::DenseSet<OpId>> gone;
  const auto isGone = [&](OpId id) {
    if (!gone) {
      gone.emplace();
      for (const KnownOp& known : llvm::make_second_range(known_))
        if (known.isGone)
          gone->insert(known.id);
    }
    return gone->contains(id);
  };
  for (TracedOp& op : ops) {
    if (op.id != OpId::None)
      continue;
    const Origin origin = built_.lookup(op.op);
    op.parents =
        parentsOf(op.location,
                  origin.evidence == Evidence::Neighbour && !isGone(origin.op) ? Origin() : origin);
  }
  return ops;
}

} // namespace passlens
