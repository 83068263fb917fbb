#include "core/client/analysis/rewrite_blame.h"

#include <set>

namespace passlens {
namespace {

struct Bounds {
  int good = 0;
  int bad = 0;
  std::set<int> unknown;

  std::optional<int> nextToTry(QList<int> wishes) const {
    // If the IR after one rewrite cannot be executed, that is mostly true of the others too.
    constexpr int mostUnknown = 8;
    for (int distance = 0; distance <= mostUnknown; ++distance)
      wishes << ((good + bad) / 2) + distance << ((good + bad) / 2) - distance;
    for (const int step : wishes)
      if (good < step && step < bad && !unknown.contains(step) && std::ssize(unknown) < mostUnknown)
        return step;
    return std::nullopt;
  }
};

} // namespace

Task<std::optional<Rewrite>> findWrongRewrite(std::shared_ptr<Session> inside, OpId suspect,
                                              Executor& executor, RunSetup setup, Judge& judge) {
  co_await inside->untilEnded();
  const QList<Rewrite>& rewrites = inside->rewrites().rewrites;
  const auto suspected = std::ranges::find(
      rewrites, suspect, [](const Rewrite& rewrite) { return rewrite.subject.op; });
  const QList<int> first =
      suspected == rewrites.end() ? QList<int>() : QList{suspected->index, suspected->index - 1};

  Bounds bounds{.bad = static_cast<int>(inside->steps().size()) - 1};
  while (const std::optional<int> step = bounds.nextToTry(first)) {
    const Execution execution = co_await executor.execute(inside, {*step}, setup);
    const Judgement judgement = co_await judge.judge(inside, {*step}, execution);
    if (judgement.reason)
      bounds.unknown.insert(*step);
    else
      (judgement.mismatch ? bounds.bad : bounds.good) = *step;
  }
  if (bounds.bad == bounds.good + 1 && bounds.bad <= rewrites.size())
    co_return rewrites[bounds.bad - 1];
  co_return std::nullopt;
}

} // namespace passlens
