#include "core/client/process/engine_jobs.h"
#include "tests/bench/bench.h"

namespace passlens::bench {

void benchAccuracy(Bench& bench) {
  EngineWorker meter;
  for (const MathFunction& function : mathFunctions()) {
    const auto timeOf = [&](bool isPlainLoop) {
      return medianOf(3, [&] {
        return waitFor(
                   measureAccuracy(meter, {function.name, {1.0F / 64, 1}, true, 1, isPlainLoop}))
            ->milliseconds;
      });
    };
    bench.report(QString("Every float from 1/64 to 1, ") + function.name, timeOf(false),
                 "a scalar loop on one thread", timeOf(true), 0.25);
  }
}

} // namespace passlens::bench
