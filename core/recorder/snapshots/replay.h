#pragma once

#include "core/recorder/rewrite_log.h"
#include "core/recorder/snapshots/lineage.h"

#include <semaphore>
#include <thread>

namespace passlens {

/// Runs a pass on a clone, and can pause it after any rewrite. The pass has its own thread, which
/// works only while the owner waits in `runTo`.
class Replay {
public:
  /// Runs the pass on the calling thread, and returns whether it succeeded.
  using RunPass = std::function<bool(mlir::ModuleOp)>;

  /// `before` must be stamped. If `lastTry` is set, the replay pauses for good before the try of
  /// that number, which is where the pass crashes or hangs.
  Replay(mlir::ModuleOp before, const Lineage& lineage, RunPass runPass,
         RewriteLog::Settings settings, std::optional<int64_t> lastTry);
  /// Lets the pass finish, so a replay with a `lastTry` must never be destroyed.
  ~Replay();
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  /// Runs the pass until the event with this index is over, or as far as it can go.
  void runTo(size_t event = SIZE_MAX);
  bool isOver() const { return hasSucceeded_.has_value(); }
  bool hasSucceeded() const { return hasSucceeded_.value_or(false); }
  mlir::ModuleOp module() const { return *module_; }
  RewriteLog& log() { return log_; }

private:
  RewriteLog::Settings pausing(RewriteLog::Settings settings, std::optional<int64_t> lastTry);
  void pause();

  mlir::OwningOpRef<mlir::ModuleOp> module_;
  OpTracker tracker_;
  RewriteLog log_;
  size_t wantedEvent_ = 0;
  std::optional<bool> hasSucceeded_;
  std::binary_semaphore mayWork_{0};
  std::binary_semaphore hasPaused_{0};
  std::jthread thread_;
};

} // namespace passlens
