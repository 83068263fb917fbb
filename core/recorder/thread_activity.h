#pragma once

// Tracks which pattern or fold each thread of a pass is trying. This is cheap enough for every run,
// and is enough to name the pattern in a crash or a hang and to list the patterns that applied.

#include "core/model/common/op_id.h"

#include <mlir/IR/Operation.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

namespace passlens {

class OpTracker;

/// One try of a pattern or fold on an op. It may outlive the pattern and the op.
struct Attempt {
  RewriteKind kind = RewriteKind::Pattern;
  llvm::StringRef debugName;
  std::optional<mlir::OperationName> opName;
  mlir::LocationAttr location;
  /// The pointer is never dereferenced, since the op may be erased.
  mlir::Operation* op = nullptr;

  using Key = std::pair<const void*, const void*>;
  /// Returns a key that is equal for all attempts of one pattern on one kind of op.
  Key key() const {
    return {kind == RewriteKind::Pattern ? debugName.data() : nullptr,
            opName->getAsOpaquePointer()};
  }
};

class ThreadActivity {
public:
  static ThreadActivity& here();

  ThreadActivity();
  ~ThreadActivity();
  ThreadActivity(const ThreadActivity&) = delete;
  ThreadActivity& operator=(const ThreadActivity&) = delete;

  void noteApplied(const Attempt& attempt);

  const std::thread::id id = std::this_thread::get_id();
  /// Guards the attempts, their depth and their count against readers on other threads.
  std::mutex mutex;
  /// The innermost attempt, while one is under way.
  Attempt current;
  Attempt lastApplied;
  /// The innermost transform op, while one is applied.
  Attempt transform;
  /// The number of nested attempts under way. Inner attempts count as part of the outermost.
  int depth = 0;
  int64_t tries = 0;
  /// The number of pattern drivers that are running on this thread.
  std::atomic<int> drivers = 0;
  /// This flag is false during a `SideReplay`.
  std::atomic<bool> isPartOfRun = true;
  /// The thread's own tracker, or null.
  OpTracker* tracker = nullptr;
  /// If set, it is called when the outermost attempt begins, and with null when that ends.
  std::function<void(const Attempt*)> onAttempt;
};

/// Marks the thread as busy with an attempt, from `begin` to the first `end`.
class AttemptMark {
public:
  void begin(const Attempt& attempt);
  void end(bool hasApplied);

private:
  ThreadActivity& thread_ = ThreadActivity::here();
  Attempt outer_;
  bool isOpen_ = false;
};

/// Marks the thread as busy with a transform op, for as long as it lives. That counts as a try.
class TransformMark {
public:
  explicit TransformMark(const Attempt& attempt);
  ~TransformMark();
  TransformMark(const TransformMark&) = delete;
  TransformMark& operator=(const TransformMark&) = delete;

private:
  ThreadActivity& thread_ = ThreadActivity::here();
  Attempt outer_;
};

/// Keeps this thread's patterns from counting towards the recorded pass, for as long as it lives.
class SideReplay {
public:
  ~SideReplay() { ThreadActivity::here().isPartOfRun = wasPartOfRun_; }

private:
  bool wasPartOfRun_ = ThreadActivity::here().isPartOfRun.exchange(false);
};

/// Call these around a pass. The second returns one attempt for each pattern that applied.
void startCollectingApplied();
std::vector<Attempt> takeApplied();

/// What a thread was doing when it crashed or ran out of time.
struct Stall {
  const ThreadActivity* thread;
  /// The attempt has no op name if the thread was outside all patterns.
  Attempt attempt;
  int64_t tries;
  /// If false, the thread is rewriting endlessly, and `attempt` is the last that applied.
  bool isUnderWay;
};

/// Returns what a crashed thread was doing. That thread must be waiting in its signal handler.
std::optional<Stall> stallOf(std::thread::id crashed);
/// Watches all threads for a tenth of a second, to tell a stuck pattern from endless rewriting.
std::optional<Stall> findStall();

} // namespace passlens
