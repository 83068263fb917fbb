#pragma once

#include "core/engine/answers.h"
#include "core/engine/follow/follow.h"
#include "core/engine/load/input.h"
#include "core/engine/record/diagnostic_log.h"
#include "core/engine/record/fingerprint.h"
#include "core/engine/record/op_tracker.h"
#include "core/engine/record/same_ir.h"
#include "core/engine/watch/inside.h"
#include "core/protocol/mapped_file.h"

namespace passlens {

/// One run of a pipeline on a file. It knows nothing of sockets or processes.
class Engine {
public:
  explicit Engine(protocol::Run request);

  /// Loads the file and runs the passes, sending what the file is, the plan, each step, and the
  /// end.
  void run(const Send& send);
  /// About a step that has been sent. One other thread may call this while `run` goes on.
  protocol::Answer answer(const protocol::Question& question, const Asker& asker = {});

private:
  Result<> runByKind(const Send& send);
  Result<Plan> plan(mlir::MLIRContext& context) const;
  Result<> runOwnPasses(Reading reading, const Log& log, const Send& send);
  Result<> runSteps(Step step, const Plan& plan, const Send& send);
  Step adoptInput();
  Step readForeign(bool wantsPasses);
  Step runPass(StepIndex index, const PassSpec& pass, const Send& send);
  /// Counts the ops, and keeps the IR.
  void record(Step& step, bool isLast);
  /// Of a module that a pass has touched. The last step takes the module itself.
  Snapshot takeSnapshot(bool isLast, bool isExact);
  /// Makes a snapshot again that was dropped.
  std::optional<Snapshot> replay(const Plan& plan, const Snapshot& base, StepIndex from,
                                 StepIndex to) const;

  protocol::Run request_;
  std::shared_ptr<const MappedFile> mapped_;
  /// Of the question in hand.
  std::function<void(double)> progress_;
  Input input_;
  std::unique_ptr<mlir::MLIRContext> transcriptContext_ = makeTranscriptContext();
  Recording recording_;
  Lineage& lineage_ = recording_.lineage();
  TextRecorder texts_{*transcriptContext_, recording_};
  /// The passes work on this one throughout, and it has no stamps while they do. A clone has
  /// another order of uses, which can change what a pass does.
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  OpTracker tracker_{lineage_};
  Fingerprinter fingerprinter_;
  int latestOpCount_ = 0;
  /// Of the module when it was last recorded. It is cleared once a pass has touched the module.
  Imprint imprint_;
  std::unique_ptr<Inside> inside_;
  /// For the thread that answers.
  ConstantTexts constants_;
};

} // namespace passlens
