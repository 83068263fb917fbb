#pragma once

#include "core/client/analysis/step_search.h"
#include "core/client/analysis/test_search.h"

namespace passlens {

/// Finds the first step of a finished run that does not refine step 0, in any function and on any
/// round of inputs, and then the op and the rewrite. It must outlive its task.
class Blame {
public:
  Blame(std::shared_ptr<Session> session, Executor& executor, RunSetup setup);

  /// Unless the setup has an entry or given inputs, every public function is judged.
  Task<Verdict> findWrongStep();

  /// These belong to the current round, and in the end to that of the verdict.
  const RunSetup& setup() const { return setup_; }
  const Evidence& evidence() const {
    return testSearch_ ? testSearch_->evidence() : search_->evidence();
  }

  /// Called whenever there is more evidence.
  std::function<void()> onProgress = [] {};

private:
  Task<QStringList> entriesToJudge(EntryKind kind);
  /// Tries the rounds of inputs on the setup's function, and keeps the search of the verdict.
  Task<Verdict> judgeFunction(bool isHelper);
  Task<Verdict> findByExecuting();
  Task<> findOp(Verdict& verdict);
  Task<> findRewrite(Verdict& verdict);

  std::shared_ptr<Session> session_;
  Executor& executor_;
  RunSetup setup_;
  std::shared_ptr<StepSearch> search_;
  std::optional<TestSearch> testSearch_;
};

} // namespace passlens
