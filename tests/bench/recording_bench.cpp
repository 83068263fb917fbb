#include "core/client/files.h"
#include "core/client/session.h"
#include "core/model/words.h"
#include "tests/bench/bench.h"
#include "tests/support/programs.h"

#include <QJsonArray>

namespace passlens::bench {
namespace {

QStringList plainRunOf(const QString& model) {
  return {"mlir-opt-22", model, "--pass-pipeline=" + defaultOptPipeline(), "-o", "/dev/null"};
}

/// What is left of a run without its passes, and its memory beyond that of the passes alone.
Usage ownUsageOn(const QString& model) {
  const QString pipeline = "--pipeline=" + defaultOptPipeline();
  std::vector<double> times(3);
  std::ranges::generate(times, [&] {
    test::Outcome run{};
    double own =
        millisecondsOf([&] { run = test::runPasslens({"step", model, pipeline, "--json"}); });
    for (const QJsonValue step : run.json("steps").toArray())
      own -= step["index"] == 0 ? 0 : step["ms"].toDouble();
    return own;
  });
  std::ranges::sort(times);
  const QStringList plain = plainRunOf(model);
  return {times[1], usageOf(test::passlensPath(), {"step", model, pipeline}).megabytes -
                        usageOf(plain.first(), plain.sliced(1)).megabytes};
}

} // namespace

void benchRecording(Bench& bench) {
  for (const auto& [arguments, most] :
       {std::pair(QStringList{"600"}, 1.3), {{"600", "--functions", "8"}, 1.5}}) {
    const QString model = bench.madeModel(arguments);
    const auto [own, plain] = timePrograms(
        3, {test::passlensPath(), "step", model, "--pipeline", defaultOptPipeline(), "--json"},
        plainRunOf(model));
    bench.report("Record make-model " + arguments.join(' '), own, "mlir-opt, the same passes",
                 plain, most);
  }
}

void benchMemory(Bench& bench) {
  const QString model = bench.madeModel({"101", "--channels", "256", "--size", "4"});
  const QStringList plain = plainRunOf(model);
  bench.report("Peak memory, 500 MB of weights",
               usageOf(test::passlensPath(), {"step", model}).megabytes, "mlir-opt",
               usageOf(plain.first(), plain.sliced(1)).megabytes, 1.5, "MB");
}

void benchGrowth(Bench& bench) {
  const Usage small = ownUsageOn(bench.madeModel({"600"}));
  const Usage large = ownUsageOn(bench.madeModel({"6000"}));
  bench.report("Our own time, make-model 6000", large.milliseconds, "the same, make-model 600",
               small.milliseconds, 12);
  bench.report("Our own memory, make-model 6000", large.megabytes, "the same, make-model 600",
               small.megabytes, 12, "MB");
}

void benchLog(Bench& bench) {
  // A real log of the default pipeline, over and over.
  const QByteArray once =
      test::runMlirOpt({bench.madeModel({"200"}), "--pass-pipeline=" + defaultOptPipeline(),
                        "--mlir-print-ir-after-all", "--mlir-print-ir-module-scope",
                        "--mlir-disable-threading"})
          .err;
  QFile log(bench.scratch().filePath("large.log"));
  for (bool isWritten = log.open(QIODevice::WriteOnly); isWritten && log.pos() < 1 << 30;)
    isWritten = log.write(once) == once.size();
  log.close();
  const double firstStep = medianOf(3, [&] {
    return millisecondsOf([&] {
      const auto source = readSource(log.fileName());
      const auto session = Session::start({log.fileName(), source->bytes}, {});
      runEventsUntil([&] { return !session->steps().isEmpty() || !session->isRunning(); });
    });
  });
  bench.report("A 1 GB log, to its timeline and step 0", firstStep, "grep -c for its headers",
               timeProgram(3, "bash", {"-c", R"(grep -c 'IR Dump' "$0" | cat)", log.fileName()}),
               5);
  const Usage whole = usageOf(test::passlensPath(), {"step", log.fileName()});
  bench.report("Peak memory for all its steps, in " + duration(whole.milliseconds), whole.megabytes,
               "its size", static_cast<double>(log.size()) / (1 << 20), 0.5, "MB");
}

} // namespace passlens::bench
