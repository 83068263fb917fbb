#pragma once

#include "core/recorder/conversion_state.h"
#include "core/recorder/diagnostic_log.h"
#include "core/recorder/op_tracker.h"
#include "core/recorder/thread_activity.h"

#include <llvm/ADT/MapVector.h>
#include <mlir/IR/PatternMatch.h>

#include <chrono>

namespace passlens {

/// Records all that a pass does on one thread, as the hooks report it. The same pass on the same IR
/// gives the same log, with the same ids for the ops that it makes.
class RewriteLog {
public:
  struct KnownOp {
    OpId id;
    mlir::OperationName name;
    /// The address is only compared, since the op may be erased.
    mlir::Operation* address;
    int priority = 0;
    /// A hash of the op's attributes and types at creation. It is valid within one context.
    size_t contentHash = 0;
  };
  /// A value of a transform script. `result` is -1 for a block argument.
  struct Handle {
    mlir::Location location;
    int result;
    std::vector<OpId> ops;
    std::string text;
  };
  /// A rewrite that applied, though it may have been rolled back since.
  struct Event {
    Attempt attempt;
    OpId op = OpId::None;
    /// The new ops, each with its origin. Their ids are consecutive.
    std::vector<std::pair<KnownOp, OpId>> made;
    std::vector<KnownOp> removed;
    std::vector<OpId> changed;
    std::vector<DiagnosticLog::Entry> diagnostics;
    bool isRolledBack = false;
    /// Only a transform op has handles, and patterns that applied as a part of it.
    std::vector<Handle> handles;
    std::vector<Attempt> patterns;
    /// Says why a transform op failed, which a script may go on from.
    std::string failure;
  };
  struct Try {
    Attempt attempt;
    OpId op = OpId::None;
    std::string reason;
    std::optional<size_t> event;
  };
  /// The totals of one pattern on one kind of op.
  struct Tally {
    Attempt attempt;
    int64_t tries = 0;
    int64_t successes = 0;
    std::chrono::steady_clock::duration time{};
  };

  struct Settings {
    /// The id of the first op that the pass makes.
    int firstId = 0;
    /// If set, it returns whether a pattern is disabled on the op with this id.
    std::function<bool(const Attempt&, OpId)> isDisabled;
    bool keepsTries = false;
    /// These callbacks run between rewrites, while the IR is consistent, and may block.
    std::function<void()> beforeTry;
    std::function<void(size_t event)> afterEvent;
  };
  /// Records and forwards the notifications of a driver or a pattern.
  class Listener;
  /// Makes the hooks of this thread report to a log, for as long as it lives.
  class Watch;

  /// Returns the log that is watching this thread, or null.
  static RewriteLog* here();

  /// Creates a log for the module that `tracker` follows.
  RewriteLog(OpTracker& tracker, Settings settings);
  void watch(llvm::function_ref<void()> pass);

  const std::vector<Event>& events() const { return events_; }
  const std::vector<Try>& tries() const { return tries_; }
  const llvm::MapVector<Attempt::Key, Tally>& tallies() const { return tallies_; }
  /// Returns the diagnostics that belong to no event.
  std::vector<DiagnosticLog::Entry>& otherDiagnostics() { return otherDiagnostics_; }
  std::vector<DiagnosticLog::Entry> allDiagnostics() const;
  /// Returns None for an op that was built without notifying the rewriter.
  OpId idOf(mlir::Operation* op) const;
  /// Returns the op's id or, if it has none, the id of its origin.
  OpId idOrOriginOf(mlir::Operation* op) const;
  const std::optional<ConversionState>& conversion() const { return conversion_; }

  // The hooks in rewrite_hooks.cpp call the functions below.
  void beginDriver(llvm::ArrayRef<mlir::Operation*> roots);
  void endDriver();
  void noteBuilder(const mlir::OpBuilder& builder);
  bool isDisabled(const Attempt& attempt, mlir::Operation* op);
  void begin(const Attempt& attempt, mlir::Operation* op);
  void fail();
  size_t succeed();
  /// Keeps a successful fold's event open, since the driver has yet to apply the results.
  void awaitFold(bool isInPlace);
  /// Marks `event` and all later events as rolled back.
  void rollBack(size_t event);
  void noteInserted(mlir::Operation* op);

  // A transform op is one event. transform_events.cpp has these functions.
  /// `target` is the first payload op that it is given, if any.
  void beginTransform(const Attempt& attempt, mlir::Operation* root, OpId target);
  /// `handlesAfter` is called once the new ops have their ids.
  void endTransform(mlir::Operation* root, bool mayHaveChanged, const std::string& failure,
                    llvm::function_ref<std::vector<Handle>()> handlesAfter);
  /// Within a transform op, notes that any known op at this address is gone.
  void noteVacated(mlir::Operation* address);

private:
  struct OpenTransform {
    Event event;
    std::chrono::steady_clock::time_point start;
    /// Whether it has run other transform ops.
    bool hasInner = false;
  };

  /// The event that is being recorded.
  struct Draft {
    Event event;
    mlir::Operation* root = nullptr;
    llvm::SetVector<mlir::Operation*> inserted;
    /// The ops that a conversion pattern may replace without notifying a listener.
    std::vector<KnownOp> neighbours;
    std::string reason;
    /// Whether the root op has been folded in place or erased.
    bool isCarriedOut = false;
    std::chrono::steady_clock::time_point start;
  };

  Tally& tallyOf(const Attempt& attempt);
  static size_t contentHashOf(mlir::Operation* op);
  void takeChanges(mlir::Operation* root, Event& event);
  void adopt(mlir::Operation* top, OpId parent, std::vector<std::pair<KnownOp, OpId>>& made);
  void noteModified(mlir::Operation* op);
  void noteErased(mlir::Operation* op);
  /// Adds an op that is removed outside a pattern to the open event, or starts an erasure event.
  void noteGoing(mlir::Operation* op);
  void closeOpenEvent();
  size_t commit();

  OpTracker& tracker_;
  Settings settings_;
  llvm::DenseMap<mlir::Operation*, KnownOp> known_;
  int nextId_;
  std::vector<Event> events_;
  std::vector<Try> tries_;
  llvm::MapVector<Attempt::Key, Tally> tallies_;
  DiagnosticLog* diagnostics_ = nullptr;
  std::vector<DiagnosticLog::Entry> otherDiagnostics_;
  std::optional<Draft> draft_;
  /// The ops that the pass's own code made before a driver ran. The next event takes them.
  std::vector<std::pair<KnownOp, OpId>> madeEarlier_;
  std::optional<ConversionState> conversion_;
  /// Maps each op that the running conversion has replaced to the event that replaced it.
  llvm::DenseMap<mlir::Operation*, size_t> replaced_;
  std::string lastRefusedOp_;
  /// The transform ops that are under way, the innermost last.
  std::vector<OpenTransform> transforms_;
  std::vector<KnownOp> vacated_;
  /// Maps each op that a transform op made to its origin from before the pass.
  llvm::DenseMap<OpId, OpId> firstOrigins_;
};

class RewriteLog::Watch {
public:
  explicit Watch(RewriteLog& log,
                 OpTracker::Scope::Threads threads = OpTracker::Scope::Threads::This);
  ~Watch();

  DiagnosticLog& diagnostics() { return diagnostics_; }

private:
  RewriteLog& log_;
  RewriteLog* outer_;
  OpTracker::Scope tracking_;
  DiagnosticLog diagnostics_;
};

class RewriteLog::Listener final : public mlir::RewriterBase::ForwardingListener {
public:
  Listener(RewriteLog& log, mlir::OpBuilder::Listener* next, bool isInPattern)
      : ForwardingListener(next), log_(log), isInPattern_(isInPattern) {}

  void notifyOperationInserted(mlir::Operation* op, mlir::OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(mlir::Operation* op) override;
  using ForwardingListener::notifyOperationReplaced;
  void notifyOperationReplaced(mlir::Operation* op, mlir::ValueRange replacement) override;
  void notifyOperationErased(mlir::Operation* op) override;
  void notifyMatchFailure(mlir::Location location,
                          llvm::function_ref<void(mlir::Diagnostic&)> reasonCallback) override;

private:
  /// A driver forwards its patterns' notifications, which must not be counted twice.
  bool isHeard() const { return isInPattern_ || ThreadActivity::here().depth == 0; }

  RewriteLog& log_;
  bool isInPattern_;
};

} // namespace passlens
