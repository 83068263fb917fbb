#include "core/client/process/engine_jobs.h"

namespace passlens {
namespace {

template <class T>
Result<T> resultOf(EngineWorker::Outcome outcome, const char* subject) {
  if (const auto* death = std::get_if<Death>(&outcome))
    return Error{subject + (' ' + death->how), Fault::Engine};
  return protocol::resultOf<T>(std::get<protocol::Answer>(std::move(outcome)));
}

} // namespace

Task<Result<Scene>> layOut(EngineWorker& worker, protocol::LayOut job, Limits limits) {
  // After this time, a coarse layout serves better than a longer wait.
  constexpr double longestSeconds = 20;
  QString caveat;
  if (!job.isCoarse) {
    auto outcome =
        co_await worker.run(job, {std::min(limits.seconds, longestSeconds), limits.megabytes});
    if (!std::holds_alternative<Death>(outcome))
      co_return resultOf<Scene>(std::move(outcome), "the layout");
    caveat = "Graphviz " + std::get<Death>(outcome).how;
    job.isCoarse = true;
  }
  Result<Scene> scene = resultOf<Scene>(
      co_await worker.run(job, {std::max(limits.seconds, Limits().seconds), limits.megabytes}),
      "the layout");
  if (scene && !caveat.isEmpty())
    scene->caveat = caveat;
  co_return scene;
}

Task<Result<Accuracy>> measureAccuracy(EngineWorker& worker, AccuracyRequest job) {
  // A measurement always ends and reports its progress, so it has no time limit.
  co_return resultOf<Accuracy>(co_await worker.run(job, {.seconds = HUGE_VAL}), "the engine");
}

Task<Result<Catalog>> fetchCatalog(LoadOptions options) {
  EngineWorker worker;
  co_return resultOf<Catalog>(co_await worker.run(protocol::ListPasses{options}, {}), "the engine");
}

} // namespace passlens
