#pragma once

#include "core/engine/recording/recorded_ir.h"
#include "core/recorder/snapshots/step_store.h"

#include <QCache>

#include <map>

namespace passlens {

/// The steps of one recorded compilation. One thread adds them, while one other reads.
class RecordedSteps final : public StepStore {
public:
  RecordedSteps(const RecordingFile& file, const RecordedCompilation& compilation)
      : file_(file), compilation_(compilation) {}

  /// Adds the next step to the lineage.
  Step addStep();
  /// Returns the lineage's id for an id in the file, or None if no step has had that op.
  OpId idOf(OpId stored) const;
  Result<RecordedIr> irOf(StepIndex step) const;
  /// Transcribes IR. `idOf` is asked for each op in turn.
  Snapshot snapshotOf(const RecordedIr& ir,
                      const std::function<OpId(const plrec::Op&)>& idOf) const;
  mlir::OperationName opNamed(plrec::Text name) const { return {name, context_.get()}; }

  Lineage& lineage() { return lineage_; }
  const Lineage& lineage() const override { return lineage_; }
  std::optional<Snapshot> snapshotOf(StepIndex step) const override;
  const StepChanges& changesOf(StepIndex step) const override;

private:
  std::vector<plrec::Blob> blobsOf(StepIndex step) const;
  /// Gives ids to the new ops of the latest step, retires those that went, and counts them all.
  void trace(Step& step);
  void describeRuns(Step& step, const RecordedPass& pass) const;
  void describeDeath(Step& step, const RecordedPass& pass) const;

  const RecordingFile& file_;
  const RecordedCompilation& compilation_;
  std::unique_ptr<mlir::MLIRContext> context_ = makeTranscriptContext();
  Lineage lineage_;
  /// The id of the module that is put around any other top-level op.
  OpId impliedModule_ = OpId::None;
  RecordedIr latest_;
  std::optional<Step> latestStep_;
  std::vector<OpId> living_;

  mutable std::mutex mutex_;
  std::unordered_map<int, OpId> ids_;
  struct Added {
    /// The first step that has this very IR, and the last up to here that has all of its own.
    StepIndex first;
    StepIndex whole;
    bool losesTrack = false;
  };
  std::vector<Added> added_;

  mutable QCache<int, Snapshot> snapshots_{4};
  mutable std::map<StepIndex, StepChanges> changes_;
};

} // namespace passlens
