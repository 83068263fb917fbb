#pragma once

#include "core/recorder/address_fingerprint.h"
#include "core/recorder/op_tracker.h"
#include "core/recorder/snapshots/cloning.h"
#include "core/recorder/snapshots/fingerprint.h"
#include "core/recorder/snapshots/recording.h"
#include "core/recorder/snapshots/same_ir.h"
#include "core/recorder/thread_activity.h"

#include <mlir/Pass/PassManager.h>

namespace passlens {

/// What the recorder knows of a step. The step's IR is in the Recording.
struct RecordedStep {
  StepIndex index;
  bool hasSucceeded = true;
  Similarity toPrevious = Similarity::Different;
  uint64_t fingerprint = 0;
  OpCounts counts;
  /// One attempt for each pattern and fold that applied.
  std::vector<Attempt> applied;
};

/// Watches the passes that run on a module. After each, it extends the lineage and adds a snapshot
/// to a Recording. The passes see nothing of this: their module is never changed or replaced.
///
/// Every call, and the passes, must come from one thread. Another may read the Recording meanwhile.
class Recorder {
public:
  struct Settings {
    /// The file's resources that belong to no dialect.
    mlir::FallbackAsmResourceMap* externalResources = nullptr;
    /// This callback runs when a pass ends, before any time is spent on recording it.
    std::function<void()> onPassEnded = [] {};
  };

  Recorder(SharedModule module, Recording& recording, Settings settings);

  /// Records the module as step 0. `positions` are the places of its ops in the user's file.
  void recordInput(const SourcePositions& positions, bool isValid);
  /// Adds a PassInstrumentation that records each pass that `manager` runs on the module. Passes on
  /// nested ops are part of that step. The recorder must outlive the manager.
  void attachTo(mlir::PassManager& manager);
  /// Records all that `run` does as one step. `run` returns whether it succeeded.
  void recordAsOneStep(llvm::function_ref<bool()> run);
  /// Says that no pass will follow the next step, whose snapshot can then be the module itself. The
  /// same holds for a step that fails.
  void expectLastStep() { isLastStep_ = true; }

  const RecordedStep& latest() const { return latest_; }
  OpTracker& tracker() { return tracker_; }

private:
  class Instrumentation;

  void beginPass();
  void endPass(bool hasSucceeded);
  void addSnapshot();
  Snapshot takeSnapshot(UseOrder order);

  SharedModule module_;
  Recording& recording_;
  Lineage& lineage_ = recording_.lineage();
  Settings settings_;
  OpTracker tracker_{lineage_.sourceFinder()};
  std::optional<OpTracker::Scope> tracking_;
  /// The number of passes on the module that have begun and not ended. A pass may run others.
  int depth_ = 0;
  bool isLastStep_ = false;
  Fingerprinter fingerprinter_;
  /// The module's fingerprint at the latest snapshot. It is cleared when a pass changes the module.
  AddressFingerprint addresses_;
  RecordedStep latest_;
};

} // namespace passlens
