#pragma once

#include "core/recorder/op_tracker.h"

#include <memory>
#include <unordered_map>

namespace passlens {

/// Gives ids to the ops of one compilation, and remembers them from pass to pass by their
/// addresses.
class KnownOps {
public:
  /// The ops that a pass starts from.
  class Start {
  public:
    OpTracker& tracker() { return tracker_; }

  private:
    friend KnownOps;
    std::pair<int, int> sourceOf(OpId op);

    /// Holds each op with the op of the input that it came from. It is sorted on first use.
    std::vector<std::pair<OpId, int>> sources_;
    bool isSorted_ = false;
    OpTracker tracker_{[this](OpId op) { return sourceOf(op); }};
  };

  /// Starts from the ops in `root`, or from all that are known if it is null.
  std::unique_ptr<Start> startFrom(mlir::Operation* root) const;
  /// Gives an id to each op that `start` has traced. Only the new ops keep their parents.
  void update(Start& start, TracedOps& ops);
  size_t size() const { return ops_.size(); }
  /// Returns a small number that is equal for ops with equal attributes.
  int numberOfAttributes(mlir::Operation* op);

private:
  struct Entry {
    OpId id;
    int source;
    mlir::OperationName name;
    mlir::Location location;
    int priority;
  };

  llvm::DenseMap<mlir::Operation*, Entry> ops_;
  std::unordered_map<size_t, int> attributes_;
  int nextId_ = 0;
};

} // namespace passlens
