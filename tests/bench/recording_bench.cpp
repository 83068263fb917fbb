#include "core/client/files/files.h"
#include "core/client/run/session.h"
#include "core/model/common/words.h"
#include "tests/bench/bench.h"
#include "tests/support/programs.h"

#include <QJsonArray>
#include <QThread>

namespace passlens::bench {
namespace {

QStringList plainRunOf(const QString& model) {
  return {"mlir-opt-22", model, "--pass-pipeline=" + defaultOptPipeline(), "-o", "/dev/null"};
}

/// What is left of a run without its passes.
double ownMillisecondsOn(const QString& model, const QString& pipeline) {
  test::Outcome run{};
  double own = millisecondsOf(
      [&] { run = test::runPasslens({"step", model, "--pipeline", pipeline, "--json"}); });
  for (const QJsonValue step : run.json("steps").toArray())
    own -= step["index"] == 0 ? 0 : step["ms"].toDouble();
  return own;
}

/// Beyond that of the passes alone.
double ownMegabytesOn(const QString& model, const QString& pipeline) {
  const QStringList plain = plainRunOf(model);
  return usageOf(test::passlensPath(), {"step", model, "--pipeline", pipeline}).megabytes -
         usageOf(plain.first(), plain.sliced(1)).megabytes;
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
  const QString small = bench.madeModel({"600"});
  const QString large = bench.madeModel({"6000"});
  const QString pipeline = defaultOptPipeline();
  // A virtual machine may give freed pages back to its host, and is slow to get them again. Only a
  // short run that follows another at once is spared that, so both ways are measured.
  const auto afterPause = [&](const QString& model) {
    QThread::sleep(3);
    return ownMillisecondsOn(model, pipeline);
  };
  const auto inARow = [&](const QString& model) {
    return medianOf(3, [&] { return ownMillisecondsOn(model, pipeline); });
  };
  const auto [largeTime, smallTime] =
      mediansInTurn(5, [&] { return afterPause(large); }, [&] { return afterPause(small); });
  bench.report("Our own time, make-model 6000", largeTime, "the same, make-model 600", smallTime,
               12);
  const double smallInARow = inARow(small);
  bench.report("The same, without pauses", inARow(large), "the same, make-model 600", smallInARow,
               12);
  bench.report("Our own memory, make-model 6000", ownMegabytesOn(large, pipeline),
               "the same, make-model 600", ownMegabytesOn(small, pipeline), 12, "MB");
}

void benchDumps(Bench& bench) {
  const auto timesFor = [&](int functions) {
    QByteArray source;
    for (int number = 0; number < functions; ++number)
      source +=
          test::knownCase("tanh_then_exp").replace("@main", "@f" + QByteArray::number(number));
    const QString log = bench.scratch().filePath("functions.log");
    const double writing =
        timeProgram(5, "sh",
                    {"-c", R"("$0" "$1" -p "$2" --mlir-print-ir-after-all -o /dev/null 2>"$3")",
                     MLIR_OPT, bench.scratch().write("functions.mlir", source),
                     "builtin.module(symbol-dce,func.func(tosa-to-linalg,cse),canonicalize)", log});
    return std::pair(timeProgram(5, test::passlensPath(), {"step", log}), writing);
  };
  const auto [reading, writing] = timesFor(1000);
  bench.report("All steps of a log of 1,000 functions", reading, "mlir-opt, writing it", writing,
               1);
  bench.report("The same", reading, "the same, 100 functions", timesFor(100).first, 12);
}

void benchLog(Bench& bench) {
  // A real log of the default pipeline, over and over.
  const QByteArray once =
      test::runMlirOpt({bench.madeModel({"200"}), "--pass-pipeline=" + defaultOptPipeline(),
                        "--mlir-print-ir-after-all", "--mlir-print-ir-module-scope",
                        "--mlir-disable-threading"})
          .err;
  QFile log(bench.scratch().filePath("large.log"));
  // Without its first dump, it does not start over as another compilation.
  const QByteArray again = once.mid(once.indexOf("// -----//", 1));
  for (bool isWritten = log.open(QIODevice::WriteOnly) && log.write(once) == once.size();
       isWritten && log.pos() < 1 << 30;)
    isWritten = log.write(again) == again.size();
  log.close();
  const double firstStep = medianOf(3, [&] {
    return millisecondsOf([&] {
      const auto source = readSource(log.fileName());
      const auto session = Session::start({{log.fileName(), source->bytes}}, {});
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
