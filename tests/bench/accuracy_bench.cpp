#include "core/client/accuracy_client.h"
#include "tests/bench/bench.h"

namespace passlens::bench {

void benchAccuracy(Bench& bench) {
  AccuracyClient meter;
  for (const MathFunction& function : mathFunctions()) {
    const auto timeOf = [&](bool isPlainLoop) {
      return medianOf(3, [&] {
        return waitFor<Accuracy>([&](const auto& reply) {
                 meter.request({function.name, {1.0F / 64, 1}, true, 1, isPlainLoop}, reply);
               })
            ->milliseconds;
      });
    };
    bench.report(QString("Every float from 1/64 to 1, ") + function.name, timeOf(false),
                 "a scalar loop on one thread", timeOf(true), 0.25);
  }
}

} // namespace passlens::bench
