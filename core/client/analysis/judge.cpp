#include "core/client/analysis/judge.h"

namespace passlens {

std::optional<Error> flawOf(const Execution& execution) {
  if (!execution.failure && execution.outputs.isEmpty())
    return Error{"the function has no result to compare", Fault::Engine};
  return execution.failure;
}

Judge::Judge(Executor& executor, std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
             Tolerance tolerance, Execution reference)
    : executor_(executor), session_(std::move(session)), step_(step), setup_(std::move(setup)),
      tolerance_(tolerance), reference_(std::move(reference)) {
  tolerance_.coarsestFloat = reference_.coarsestFloat;
}

Task<Judgement> Judge::judge(Execution observed) {
  if (flawOf(reference_) || observed.failure)
    co_return Judgement{Agreement::Unknown};
  std::optional<Mismatch> mismatch = co_await mismatchIn(observed);
  if (mismatch && !jittered_ && mismatch->mayBeRounding(tolerance_)) {
    jittered_ = co_await executor_.execute(session_, step_, setup_.jittered());
    mismatch = co_await mismatchIn(observed);
  }
  co_return Judgement{mismatch ? Agreement::Differs : Agreement::Agrees, mismatch};
}

Task<std::optional<Mismatch>> Judge::mismatchIn(Execution observed) {
  return inBackground([expected = reference_, observed = std::move(observed), allowed = tolerance_,
                       jittered = jittered_.value_or(Execution())] {
    return firstMismatch(expected, observed, allowed, jittered);
  });
}

} // namespace passlens
