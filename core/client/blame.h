#pragma once

#include "core/client/executor.h"
#include "core/client/rewrite_blame.h"
#include "core/model/verdict.h"

#include <map>

namespace passlens {

/// Finds the first step of a finished run whose outputs differ from step 0's, by bisection over the
/// steps that changed the IR. Destroying it cancels it.
class Blame : public QObject {
  Q_OBJECT

public:
  /// The rewrite at fault; or only whether the last step is, on one round of inputs.
  enum class Aim { Rewrite, LastStep };

  Blame(std::shared_ptr<Session> session, Executor& executor, RunSetup setup, Tolerance tolerance,
        Aim aim = Aim::Rewrite);
  ~Blame() override;

  const InputChoice& inputs() const { return setup_.inputs; }
  /// Of the steps that were run on the present inputs.
  const std::map<StepIndex, Agreement>& agreements() const { return agreements_; }
  const std::map<StepIndex, Execution>& executions() const { return executions_; }

signals:
  void progressed();
  void finished(const passlens::Verdict& verdict);

private:
  void startRound();
  void takeReference(const Execution& execution);
  /// Runs the next step that could tell something, or ends the round.
  void advance();
  void judge(StepIndex step);
  void endRound(Verdict verdict);
  void localise(const Verdict& verdict, StepIndex before);
  /// As the user's file has it.
  void nameCulprit(const Verdict& verdict);
  void findRewrite(const Verdict& verdict);

  std::shared_ptr<Session> session_;
  Executor& executor_;
  RunSetup setup_;
  Tolerance tolerance_;
  Aim aim_;
  /// Step 0, and those that changed the IR.
  std::vector<StepIndex> candidates_;
  std::map<StepIndex, Execution> executions_;
  std::map<StepIndex, Agreement> agreements_;
  /// Step 0 on jittered inputs, which is run only once something seems to differ.
  std::optional<Execution> jittered_;
  /// The verdict of the rounds so far, while none has found a difference.
  std::optional<Verdict> soFar_;
  Interest asking_;
  std::unique_ptr<RewriteBlame> inside_;
};

} // namespace passlens
