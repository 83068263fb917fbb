#pragma once

#include "core/engine/record/recording.h"
#include "core/engine/watch/replay.h"

#include <QCache>

namespace passlens {

/// The rewrites of one pass as the steps of a recording. A first run lists them. The IR after one
/// is made when it is asked for, by a replay that stays paused there, ready for the next.
class Inside {
public:
  struct Setup {
    PassSpec pass;
    QList<Omission> omissions;
    /// See `Replay`.
    std::optional<qint64> lastTry;
    QString fileName;
  };

  /// `before` is the live module after the recording's last step, stamped. Its context must have
  /// no threads.
  Inside(mlir::ModuleOp before, Setup setup, Recording& recording);
  ~Inside();
  Q_DISABLE_COPY_MOVE(Inside)

  const RewriteList& list() const { return list_; }
  QList<Rewrite> tries() const;

private:
  std::unique_ptr<Replay> startReplay(bool keepsTries) const;
  void drop(std::unique_ptr<Replay> replay) const;
  std::map<StepIndex, StepChanges> takeEvents(RewriteLog& log);
  void takeEnd(Replay& first);
  /// Nothing if the pass does not do the same again.
  std::optional<Snapshot> snapshotOf(StepIndex step);
  Snapshot capture(Replay& replay, StepIndex step);

  mlir::ModuleOp before_;
  Setup setup_;

  Lineage& lineage_;
  int firstId_;
  RewriteList list_;
  /// For each rewrite, its event in a log.
  std::vector<size_t> events_;
  Snapshot start_;
  Snapshot end_;
  std::unique_ptr<Replay> first_;
  std::unique_ptr<Replay> replay_;
  /// The step at which it is paused.
  StepIndex replayed_;
  int opCount_ = 0;
  QCache<int, Snapshot> snapshots_;
};

/// The tries of a log in their order, with those that applied numbered. With `only`, those on one
/// op.
QList<Rewrite> triesIn(const RewriteLog& log, const Lineage& lineage, OpId only = OpId::None);

} // namespace passlens
