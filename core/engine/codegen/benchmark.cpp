// Times programs in turn, so that a busy spell of the machine hits them all.

#include "core/engine/codegen/codegen.h"
#include "core/engine/codegen/timed_function.h"
#include "core/engine/ir/elapsed.h"
#include "core/os/system.h"

#include <numeric>

namespace passlens {
namespace {

using TimedFunctions = std::vector<std::unique_ptr<TimedFunction>>;

/// Each program is run for about this long before the clock counts, and while it counts.
constexpr double warmUpMilliseconds = 25;
constexpr double measuredMilliseconds = 200;
constexpr double mostProfiledMilliseconds = 3000;
/// Slow programs get at least the first number of rounds, and the second if that is soon over.
constexpr int fewestRounds = 5;
constexpr int usualRounds = 21;
constexpr double usualRoundsMilliseconds = 3000;
constexpr int mostRounds = 5000;

/// `timeLeft` returns the milliseconds that the job may still take.
void timeInTurn(const TimedFunctions& functions, const std::function<double()>& timeLeft) {
  const auto count = static_cast<double>(functions.size());
  std::vector<double> firstCalls;
  for (const auto& function : functions)
    firstCalls.push_back(function->callFirst());
  const double roundTime = std::reduce(firstCalls.begin(), firstCalls.end());
  if (roundTime > timeLeft()) {
    for (size_t index = 0; const auto& function : functions) {
      function->timing.milliseconds = {firstCalls[index++]};
      function->timing.notes += "The time limit left room for only one call, without a warm-up.";
    }
    return;
  }
  const auto canGoOn = [&] {
    return llvm::all_of(functions, [](const auto& one) { return one->canGoOn(); });
  };
  QElapsedTimer timer;
  for (timer.start();
       roundTime + elapsedMilliseconds(timer) < warmUpMilliseconds * count && canGoOn();)
    for (const auto& function : functions)
      function->run();

  timer.start();
  for (int rounds = 1;; ++rounds) {
    // Each side goes first in every other round, since a run finds the caches as the last left
    // them.
    for (size_t turn = 0; turn < functions.size(); ++turn) {
      const size_t index = rounds % 2 == 0 ? functions.size() - 1 - turn : turn;
      TimedFunction& function = *functions[index];
      // A quick program would spend much of its run on filling the caches again.
      if (functions.size() > 1 && firstCalls[index] < warmUpMilliseconds)
        function.run();
      function.timing.milliseconds += function.run();
    }
    const double spent = elapsedMilliseconds(timer);
    const bool wantsMore = rounds < fewestRounds ||
                           (rounds < usualRounds && spent < usualRoundsMilliseconds) ||
                           (rounds < mostRounds && spent < measuredMilliseconds * count);
    if (!wantsMore || spent / rounds > timeLeft() || !canGoOn())
      return;
  }
}

} // namespace

QList<Timing> runBenchmark(mlir::MLIRContext& context, const protocol::Benchmark& job) {
  QElapsedTimer timer;
  timer.start();
  QList<Timing> timings(job.programs.size());
  TimedFunctions functions;
  for (qsizetype index = 0; index < timings.size(); ++index) {
    try {
      functions.push_back(
          std::make_unique<TimedFunction>(context, job.programs[index], job.inputs));
    } catch (const ExecutionFailure& failure) {
      timings[index].failure = failure.error;
    }
  }
  if (functions.empty())
    return timings;
  // Fresh pages cost more than many kernels do, and that cost is the system's, not the code's.
  os::keepFreedMemory();
  const auto timeLeft = [&](double shareOfLimit) {
    return (job.seconds * 1000 * shareOfLimit) - elapsedMilliseconds(timer);
  };
  timeInTurn(functions, [&] { return timeLeft(job.profiles ? 0.6 : 0.8); });
  for (const auto& function : functions)
    function->noteShortRuns();
  if (TimedFunction& last = *functions.back(); job.profiles && !timings.last().failure) {
    if (last.timing.median() < timeLeft(0.9))
      last.profile(std::min(mostProfiledMilliseconds, timeLeft(0.8)));
    else
      last.timing.notes += "The time limit left no room for a profile.";
  }
  for (auto function = functions.begin(); Timing& timing : timings)
    if (!timing.failure)
      timing = (*function++)->timing;
  return timings;
}

} // namespace passlens
