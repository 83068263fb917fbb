#include "core/client/analysis/rewrite_blame.h"

#include "core/client/analysis/bisection.h"

namespace passlens {

Task<std::optional<Rewrite>> findWrongRewrite(std::shared_ptr<Session> inside, OpId suspect,
                                              Executor& executor, RunSetup setup, Judge& judge) {
  co_await inside->untilEnded();
  const QList<Rewrite>& rewrites = inside->rewrites().rewrites;
  const auto suspected = std::ranges::find(
      rewrites, suspect, [](const Rewrite& rewrite) { return rewrite.subject.op; });
  const QList<int> first =
      suspected == rewrites.end() ? QList<int>() : QList{suspected->index, suspected->index - 1};

  Bisection bounds{.bad = static_cast<int>(inside->steps().size()) - 1};
  while (const std::optional<int> step = bounds.nextToTry(first)) {
    const Execution execution = co_await executor.execute(inside, {*step}, setup);
    const Judgement judgement = co_await judge.judge(inside, {*step}, execution);
    if (judgement.reason)
      bounds.unknown.insert(*step);
    else
      (judgement.mismatch ? bounds.bad : bounds.good) = *step;
  }
  if (bounds.isSettled() && bounds.bad <= rewrites.size())
    co_return rewrites[bounds.bad - 1];
  co_return std::nullopt;
}

} // namespace passlens
