#pragma once

#include "core/engine/sources/step_source.h"
#include "core/recorder/snapshots/recorder.h"
#include "core/recorder/snapshots/recording.h"

#include <QElapsedTimer>

namespace passlens {

/// Produces the steps of the passes that this engine runs itself.
class PassSource final : public StepSource {
public:
  PassSource(SourceRequest& request, Input& input) : request_(request), input_(input) {}

  Result<> run() override;
  const Recording& passes() const override { return recording_; }
  QList<Finding> obstacles() const override { return input_.obstacles; }

  /// Runs and sends the steps up to `last`. Returns false if one of them stopped the run.
  Result<bool> runUpTo(std::optional<StepIndex> last, bool keepsModule);
  // These accessors let a caller go on from a `runUpTo` that kept its module.
  const Plan& plan() const { return plan_; }
  Recording& recording() { return recording_; }
  mlir::ModuleOp module() const { return module_->get(); }

private:
  /// Returns the RUN commands of the file that have this pipeline, and end in FileCheck.
  QList<RunLine> checkedRunLines() const;
  Step recordInput();
  void pointAtObstacles(Step& input);
  Step runValidation();
  Step runPass(const PassSpec& pass);
  /// Returns the step that the recorder has just added.
  Step recordedStep() const;
  /// Remakes a dropped snapshot by running the passes from `base` again.
  std::optional<Snapshot> replay(const Snapshot& base, StepIndex from, StepIndex to) const;

  SourceRequest& request_;
  Input& input_;
  Plan plan_;
  Recording recording_;
  Lineage& lineage_ = recording_.lineage();
  /// All passes run on this one module. A clone has another order of uses, which can change what a
  /// pass does.
  SharedModule module_;
  std::optional<Recorder> recorder_;
  QElapsedTimer passTimer_;
  double passMilliseconds_ = 0;
};

} // namespace passlens
