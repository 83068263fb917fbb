#pragma once

#include "core/engine/watch/rewrite_log.h"

#include <semaphore>
#include <thread>

namespace passlens {

/// One run of a pass on a clone, on a thread that works only while its owner waits for it, and so
/// can be paused after any rewrite.
class Replay {
public:
  /// It pauses for good before try number `lastTry`, if that is set: the pass dies there.
  /// `before` is stamped.
  Replay(mlir::ModuleOp before, const Lineage& lineage, PassSpec pass,
         RewriteLog::Settings settings, std::optional<qint64> lastTry);
  /// Lets the pass finish. So one with a last try must never be destroyed.
  ~Replay();
  Q_DISABLE_COPY_MOVE(Replay)

  /// Goes on until an event is over, or as far as it can.
  void runTo(size_t event = SIZE_MAX);
  bool isOver() const { return hasSucceeded_.has_value(); }
  bool hasSucceeded() const { return hasSucceeded_.value_or(false); }
  mlir::ModuleOp module() const { return *module_; }
  RewriteLog& log() { return log_; }

private:
  RewriteLog::Settings pausing(RewriteLog::Settings settings, std::optional<qint64> lastTry);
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
