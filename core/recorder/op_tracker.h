#pragma once

#include "core/recorder/traced_ops.h"

#include <atomic>

namespace passlens {

class ThreadActivity;

/// Whether this build has the hooks of op_hooks.cpp and rewrite_hooks.cpp.
#ifdef PASSLENS_NO_HOOKS
inline constexpr bool hasHooks = false;
#else
inline constexpr bool hasHooks = true;
#endif

/// If set, the hooks call it for each isolated op that is made, in a pass or not.
inline std::atomic<void (*)(mlir::Operation*)> onIsolatedOpMade = nullptr;

/// Follows the ops of a module through a pass, without changing anything that the pass can see.
///
/// An op that keeps its address is the same op. Hooks report each op that is built or cloned, so a
/// reused address deceives nobody. A clone comes from its original. A built op comes from the op
/// that has its location: the root of the pattern at work, a neighbour, or one anywhere in the
/// module if that leaves no doubt. Failing those, it comes from the pattern's root.
class OpTracker {
public:
  struct KnownOp {
    OpId id;
    mlir::OperationName name;
    mlir::Location location;
    int priority;
    bool isGone = false;
  };
  /// Makes the hooks report to a tracker for as long as the scope lives.
  class Scope;

  explicit OpTracker(SourceFinder sourceOf) : sourceOf_(std::move(sourceOf)) {}
  /// Tracks a clone of a snapshot, and removes the clone's stamps.
  OpTracker(SourceFinder sourceOf, mlir::Operation* stamped);

  /// Sets the ops that the next pass starts from. They must have ids.
  void startFrom(const TracedOps& ops);
  /// Starts the next pass from the same ops, after a pass that left the module untouched.
  void startAgain() { built_.clear(); }
  /// Returns the ops that the pass started from. The keys may point to erased ops.
  const llvm::DenseMap<mlir::Operation*, KnownOp>& knownOps() const { return known_; }
  /// Returns the ops in `root` with their origins. Call it after the pass. If no hooks have watched
  /// it, an address may have been reused unseen, so an op must also have kept its location.
  TracedOps trace(mlir::Operation* root, bool wasWatched = hasHooks);
  /// Returns the id of a live op or of its origin, or None. Call it during the pass.
  OpId originOf(mlir::Operation* op);

  // The static functions below use the calling thread's tracker, if it has one.
  static bool isActive();
  /// `root` is the root op of the running pattern, or null. It may have been erased.
  static void noteBuilt(mlir::Operation* op, mlir::Operation* root,
                        mlir::LocationAttr rootLocation);
  static void noteCloned(mlir::Operation* clone, mlir::Operation* original);
  /// `op` is not dereferenced, so it may have been erased.
  static OpId originByAddress(mlir::Operation* op);
  static OpId originByLocation(mlir::Location location);

  /// Asks the tracker of another thread, which is stuck or has crashed, for an op and its source.
  static std::pair<OpId, std::pair<int, int>> subjectByAddress(mlir::Operation* op,
                                                               const ThreadActivity& thread);

private:
  /// Says why an op is taken to be another's origin. The strongest evidence comes first.
  enum class Evidence : uint8_t {
    /// The op is a clone of the origin, or has its location.
    Firm,
    /// The op was built beside the origin, and neither has a location. The origin must be erased.
    Neighbour,
    /// A pattern on the origin built the op, with another location.
    Root,
  };
  struct Origin {
    OpId op = OpId::None;
    Evidence evidence = Evidence::Firm;
    /// The location of `op` when the pass began.
    mlir::LocationAttr location;
  };
  /// The known ops that share one location. If any of them were erased, only those count.
  struct Holders {
    const KnownOp* representative = nullptr;
    bool areSeveral = false;
    bool haveOneSource = true;
  };

  Origin originAt(mlir::Operation* address) const;
  Origin originOfBuilt(mlir::Operation* op, mlir::Operation* root,
                       mlir::LocationAttr rootLocation) const;
  void note(mlir::Operation* op, Origin origin);
  const llvm::DenseMap<mlir::Location, Holders>& holders();
  /// Adds the ops that a location, or its parts, stand for.
  void addHolders(mlir::Location location, llvm::SmallVectorImpl<OpId>& parents, int& partsLeft);
  llvm::SmallVector<OpId, 1> parentsOf(mlir::Location location, Origin origin);

  SourceFinder sourceOf_;
  llvm::DenseMap<mlir::Operation*, KnownOp> known_;
  llvm::DenseMap<mlir::Operation*, Origin> built_;
  /// `holders()` fills this cache on first use.
  std::optional<llvm::DenseMap<mlir::Location, Holders>> holders_;
};

class OpTracker::Scope {
public:
  /// `All` adds the threads that have no tracker, unless another scope has them.
  enum class Threads { This, All };

  Scope(OpTracker& tracker, Threads threads);
  ~Scope();
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

private:
  OpTracker* outer_;
  bool hasOtherThreads_;
};

} // namespace passlens
