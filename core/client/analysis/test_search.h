#pragma once

#include "core/client/analysis/step_search.h"

namespace passlens {

/// Finds the first step that the user's command finds bad, as `git bisect run` does. The command
/// gets a file with the IR. It exits 0 for good, 125 if it cannot tell, and anything else for bad.
/// It must outlive its task.
class TestSearch {
public:
  TestSearch(std::shared_ptr<Session> session, QStringList command)
      : session_(std::move(session)), command_(std::move(command)) {}

  /// `candidates` are step 0 and later steps that changed the IR.
  Task<Verdict> findStep(std::vector<StepIndex> candidates);
  /// Adds the rewrite and its op to a verdict, if the step's rewrites are known.
  Task<> findRewrite(Verdict& verdict);
  const Evidence& evidence() const { return evidence_; }

  std::function<void()> onProgress = [] {};

private:
  Task<Judgement> test(std::shared_ptr<Session> session, StepIndex step);
  Task<Judgement> testPass(StepIndex step);

  std::shared_ptr<Session> session_;
  QStringList command_;
  Evidence evidence_;
};

} // namespace passlens
