#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/rewrite.h"

#include <atomic>
#include <mutex>

// What each thread of a pass is doing, at a cost that every run can bear: enough to name the
// pattern in a crash or a hang, and to list the patterns that a step applied.

namespace passlens {

/// A pattern or fold on an op. It may outlive both.
struct Attempt {
  RewriteKind kind = RewriteKind::Pattern;
  llvm::StringRef debugName;
  std::optional<mlir::OperationName> opName;
  mlir::LocationAttr location;
  /// Only ever compared.
  mlir::Operation* op = nullptr;

  QString patternName() const;
  /// Equal for attempts of one pattern on one kind of op.
  std::pair<const void*, const void*> key() const {
    return {kind == RewriteKind::Pattern ? debugName.data() : nullptr,
            opName->getAsOpaquePointer()};
  }
};

class ThreadWork {
public:
  static ThreadWork& here();

  ThreadWork();
  ~ThreadWork();
  Q_DISABLE_COPY_MOVE(ThreadWork)

  /// Held to change the attempts, their depth and their count, and by another thread to read them.
  std::mutex mutex;
  /// The innermost, while one is under way.
  Attempt current;
  Attempt lastApplied;
  /// Attempts may start others, which count as part of them.
  int depth = 0;
  qint64 tries = 0;
  std::atomic<int> drivers = 0;
  /// Off during `SideWork`.
  std::atomic<bool> isCounted = true;

  void noteApplied(const Attempt& attempt);
};

/// While it lives, its thread replays a pass beside the run.
class SideWork {
public:
  ~SideWork() { ThreadWork::here().isCounted = wasCounted_; }

private:
  bool wasCounted_ = ThreadWork::here().isCounted.exchange(false);
};

/// Call these around each pass of the run. The second gives the patterns that applied, sorted.
void beginPassWork(const Lineage& lineage);
QStringList endPassWork();

/// Each writes a line of core/protocol/process.h, if there is something to say. The first is for
/// the thread that crashed, and is safe in a signal handler. The second takes a moment.
void reportOwnWork(int descriptor);
void reportStuckWork(int descriptor);

} // namespace passlens
