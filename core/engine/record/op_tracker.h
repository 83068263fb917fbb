#pragma once

#include "core/engine/record/lineage.h"

namespace passlens {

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
    int standing;
    bool isGone = false;
  };
  /// While it lives, the hooks report to a tracker.
  class Scope;

  explicit OpTracker(const Lineage& lineage) : lineage_(lineage) {}
  /// Follows a clone of a snapshot, and takes its stamps off.
  OpTracker(const Lineage& lineage, mlir::Operation* stamped);

  /// The next pass starts from these, which have ids.
  void startFrom(const TracedOps& ops);
  /// The next pass starts from the same, which this one has left untouched.
  void startAgain() { built_.clear(); }
  /// The ops that the pass started from. Their addresses are only ever compared.
  const llvm::DenseMap<mlir::Operation*, KnownOp>& knownOps() const { return known_; }
  /// Once the pass is over.
  TracedOps trace(mlir::ModuleOp module);
  /// During the pass: the id of a living op, or of the op that it came from, or None.
  OpId originOf(mlir::Operation* op);

  // These go to the calling thread's tracker, if it has one.
  static bool isActive();
  /// `root` is the op of the pattern at work, or null. It may be gone.
  static void noteBuilt(mlir::Operation* op, mlir::Operation* root,
                        mlir::LocationAttr rootLocation);
  static void noteCloned(mlir::Operation* clone, mlir::Operation* original);
  /// It allocates nothing, and the op may be gone.
  static OpId originByAddress(mlir::Operation* op);
  static OpId originByLocation(mlir::Location location);

private:
  /// From the strongest to the weakest.
  enum class Evidence : uint8_t {
    /// It is a clone of the origin, or has its location.
    Firm,
    /// It was built beside the origin, and neither has a location. That counts if the origin went.
    Neighbour,
    /// A pattern on the origin built it, with another location.
    Root,
  };
  struct Origin {
    OpId op = OpId::None;
    Evidence evidence = Evidence::Firm;
    /// Of `op`, when the pass began.
    mlir::LocationAttr location;
  };
  /// The known ops that have one location. If any of them went, only those count.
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

  const Lineage& lineage_;
  llvm::DenseMap<mlir::Operation*, KnownOp> known_;
  llvm::DenseMap<mlir::Operation*, Origin> built_;
  /// Made when it is first needed.
  std::optional<llvm::DenseMap<mlir::Location, Holders>> holders_;
};

class OpTracker::Scope {
public:
  /// `All` leaves out the threads that have a tracker of their own.
  enum class Threads { This, All };

  Scope(OpTracker& tracker, Threads threads);
  ~Scope();
  Q_DISABLE_COPY_MOVE(Scope)

private:
  Threads threads_;
  OpTracker* outer_;
};

} // namespace passlens
