#pragma once

#include "core/engine/recording/recorded_steps.h"
#include "core/model/run/rewrite.h"

namespace passlens {

QString patternNameOf(const plrec::Attempt& attempt);

/// Returns the patterns that a pass tried on an op without success, each reason once.
Result<QList<Rewrite>> refusalsIn(const RecordedPass& pass, OpId op, const RecordedSteps& steps);

/// The rewrites of one recorded pass as steps. A recording has the IR only before and after the
/// pass, so the steps between take another run of the compiler.
class RecordedRewrites final : public StepStore {
public:
  /// Runs the command again with this value of `plrec::wantedVariable`, and returns the pass.
  using Rerun = std::function<Result<RecordedPass>(const QString& wanted)>;

  /// `passes` must end with the step before the pass. Its lineage is restarted from there.
  RecordedRewrites(RecordedSteps& passes, StepIndex step, RecordedPass pass, Rerun rerun)
      : passes_(passes), step_(step), pass_(std::move(pass)), rerun_(std::move(rerun)) {}

  /// Lists the rewrites. If their outcomes are not recorded, every try is listed as unknown.
  Result<RewriteList> list(bool hasOutcomes);
  const QList<Rewrite>& tries() const { return tries_; }
  /// Says why the latest snapshot could not be made.
  const std::optional<Error>& obstacle() const { return obstacle_; }

  const Lineage& lineage() const override { return lineage_; }
  std::optional<Snapshot> snapshotOf(StepIndex step) const override;
  const StepChanges& changesOf(StepIndex step) const override { return changes_[step]; }

private:
  struct Run {
    Unpacked<plrec::Rewrites> rewrites;
    /// Maps the ids that the rewrites gave their ops to those of the lineage.
    std::unordered_map<OpId, OpId> made;
    /// The first rewrite step at which the run is over.
    StepIndex overAt;
  };

  OpId idOf(const Run& run, OpId stored) const;
  Rewrite rewriteOf(const Run& run, const plrec::Attempt& attempt, OpId op) const;
  void takeEvents(size_t index, RewriteList& list);
  void takeTries(const Run& run, int firstIndex, bool hasOutcomes);
  /// Makes the IR in which the runs before `run` are over, and `run` has got as far as `partial`.
  Result<Snapshot> compose(StepIndex step, size_t run, const plrec::Blob& partial) const;
  Result<> fetchAround(StepIndex step) const;

  RecordedSteps& passes_;
  Lineage& lineage_ = passes_.lineage();
  StepIndex step_;
  RecordedPass pass_;
  Rerun rerun_;
  std::vector<Run> runs_;
  /// Holds the run and the event of each rewrite.
  std::vector<std::pair<size_t, size_t>> events_;
  QList<Rewrite> tries_;
  Snapshot start_;
  Snapshot end_;
  mutable std::map<StepIndex, StepChanges> changes_;
  /// Maps the ids of the ops that finished runs have left to those of the lineage.
  mutable std::unordered_map<OpId, OpId> left_;
  mutable std::map<StepIndex, std::pair<plrec::Blob, QByteArray>> fetched_;
  mutable QCache<int, Snapshot> snapshots_{4};
  mutable std::optional<Error> obstacle_;
};

} // namespace passlens
