#pragma once

#include "core/engine/record/diagnostic_log.h"
#include "core/engine/record/op_tracker.h"
#include "core/engine/watch/conversion_state.h"
#include "core/engine/watch/work.h"

#include <llvm/ADT/MapVector.h>
#include <mlir/IR/PatternMatch.h>

#include <chrono>

namespace passlens {

/// All that a pass does on one thread, as the hooks report it. The same pass on the same IR gives
/// the same log, with the same ids for the ops that it makes.
class RewriteLog {
public:
  struct KnownOp {
    OpId id;
    mlir::OperationName name;
    /// Only ever compared: the op may be gone.
    mlir::Operation* address;
    int standing = 0;
    /// Of its attributes and types when it was made. It holds within one context.
    size_t contentHash = 0;
  };
  /// A rewrite that applied, though it may have been rolled back since.
  struct Event {
    Attempt attempt;
    OpId op = OpId::None;
    /// With the op that each came from. Their ids follow each other.
    std::vector<std::pair<KnownOp, OpId>> made;
    std::vector<KnownOp> removed;
    std::vector<OpId> changed;
    std::vector<DiagnosticLog::Entry> diagnostics;
    bool isRolledBack = false;
  };
  struct Try {
    Attempt attempt;
    OpId op = OpId::None;
    QString reason;
    std::optional<size_t> event;
  };
  struct Settings {
    /// For the first op that the pass makes.
    int firstId = 0;
    QList<Omission> omissions;
    bool keepsTries = false;
    /// Each is called while the IR is whole, and may take its time.
    std::function<void()> beforeTry;
    std::function<void(size_t event)> afterEvent;
  };
  /// Forwards what a driver or a pattern tells its listener.
  class Listener;

  /// The log that is watching this thread, or null.
  static RewriteLog* here();

  /// Of the module that the tracker follows.
  RewriteLog(OpTracker& tracker, Settings settings);
  void watch(llvm::function_ref<void()> pass);

  const std::vector<Event>& events() const { return events_; }
  const std::vector<Try>& tries() const { return tries_; }
  QList<PatternTally> tallies() const;
  /// Those that belong to no event.
  std::vector<DiagnosticLog::Entry>& otherDiagnostics() { return otherDiagnostics_; }
  std::vector<DiagnosticLog::Entry> allDiagnostics() const;
  /// None for an op that was built behind the rewriter's back.
  OpId idOf(mlir::Operation* op) const;
  /// For such an op, the id of the op that it came from.
  OpId idOrOriginOf(mlir::Operation* op) const;
  /// The omissions that kept a pattern from being tried.
  const QList<Omission>& omissionsMet() const { return omissionsMet_; }
  const std::optional<ConversionState>& conversion() const { return conversion_; }

  // For the hooks.
  void beginDriver(mlir::Operation* root);
  void endDriver();
  void noteBuilder(const mlir::OpBuilder& builder);
  bool omits(const Attempt& attempt, mlir::Operation* op);
  void begin(const Attempt& attempt, mlir::Operation* op);
  void fail();
  size_t succeed();
  /// The driver has yet to put a fold's results in place.
  void awaitFold(bool isInPlace);
  /// With the events since.
  void rollBack(size_t event);
  void noteInserted(mlir::Operation* op);

private:
  struct Tally {
    QString name;
    qint64 tries = 0;
    qint64 successes = 0;
    std::chrono::steady_clock::duration time{};
  };
  /// The event that is being made.
  struct Draft {
    Event event;
    mlir::Operation* root = nullptr;
    llvm::SetVector<mlir::Operation*> inserted;
    /// What a conversion's pattern may replace without telling a listener.
    std::vector<KnownOp> neighbours;
    QString reason;
    /// Whether its op has been folded in place, or is gone.
    bool isCarriedOut = false;
    std::chrono::steady_clock::time_point start;
  };

  Tally& tallyOf(const Attempt& attempt);
  void adopt(mlir::Operation* top, OpId parent, std::vector<std::pair<KnownOp, OpId>>& made);
  void noteModified(mlir::Operation* op);
  void noteErased(mlir::Operation* op);
  /// Outside a pattern, an op that goes is part of the open event, or starts an erasure.
  void noteGoing(mlir::Operation* op);
  void closeOpenEvent();
  size_t commit();

  OpTracker& tracker_;
  Settings settings_;
  QList<Omission> omissionsMet_;
  llvm::DenseMap<mlir::Operation*, KnownOp> known_;
  int nextId_;
  std::vector<Event> events_;
  std::vector<Try> tries_;
  llvm::MapVector<std::pair<const void*, const void*>, Tally> tallies_;
  DiagnosticLog* diagnostics_ = nullptr;
  std::vector<DiagnosticLog::Entry> otherDiagnostics_;
  std::optional<Draft> draft_;
  /// Made by the pass's own code, before a driver. The next event takes them.
  std::vector<std::pair<KnownOp, OpId>> madeEarlier_;
  std::optional<ConversionState> conversion_;
  /// By the conversion under way, with the event that did it.
  llvm::DenseMap<mlir::Operation*, size_t> replaced_;
  QString lastRefusedOp_;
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
  /// A driver passes on what its patterns tell it, which must not count twice.
  bool isHeard() const { return isInPattern_ || ThreadWork::here().depth == 0; }

  RewriteLog& log_;
  bool isInPattern_;
};

} // namespace passlens
