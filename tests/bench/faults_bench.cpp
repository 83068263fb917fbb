// Plants a fault in a step, and asks blame for it. Whether the fault changes behaviour is decided
// without the judge, from the raw values of more inputs than blame tries.

#include "core/client/analysis/blame.h"
#include "tests/bench/bench.h"
#include "tests/support/defined_programs.h"

#include <random>

namespace passlens::bench {
namespace {

struct Tally {
  int sound = 0;
  int falseAlarms = 0;
  int changing = 0;
  int rightSteps = 0;
  int rightOps = 0;
  int wrongOps = 0;
};

std::shared_ptr<Session> finished(RunConfig config) {
  config.loading.passPlugins = {FAULT_PLANTER};
  auto session = Session::start({config}, {.seconds = 20});
  runEventsUntil([&] { return !session->isRunning(); });
  return session;
}

Verdict verdictOn(const std::shared_ptr<Session>& session, Executor& executor) {
  Blame blame(session, executor, {});
  return waitFor(blame.findWrongStep());
}

/// Floats count as the same within a thousandth of the largest, since a fault may only change how
/// they are rounded.
bool isSame(const CapturedValue& one, const CapturedValue& other) {
  if (one.definedness != other.definedness || one.tensor.shape != other.tensor.shape)
    return false;
  if (!one.tensor.type.isFloat() || one.tensor == other.tensor)
    return one.tensor == other.tensor;
  double largest = 0;
  for (qint64 index = 0; index < one.tensor.count(); ++index)
    largest = std::fmax(largest, std::abs(one.tensor.real(index)));
  for (qint64 index = 0; index < one.tensor.count(); ++index)
    if (!(std::abs(one.tensor.real(index) - other.tensor.real(index)) <= largest / 1000))
      return false;
  return true;
}

bool changesBehaviour(const std::shared_ptr<Session>& session, StepIndex step, const QString& entry,
                      int seeds, Executor& executor) {
  for (int seed = 0; seed < seeds; ++seed) {
    const RunSetup setup{.entry = entry,
                         .inputs = {.seed = static_cast<quint64>(100 + seed), .round = seed % 2}};
    const Execution before = waitFor(executor.execute(session, step.previous(), setup));
    const Execution after =
        before.failure
            ? before
            : waitFor(executor.execute(session, step, setup, {},
                                       before.isInterpreted() ? Runner::Any : Runner::Jit));
    if (!before.failure &&
        (after.failure ? after.isUndefined
                       : !std::ranges::equal(before.observables(), after.observables(), isSame)))
      return true;
  }
  return false;
}

/// Returns the function that was judged.
QString judgeSound(const std::shared_ptr<Session>& session, const QString& name, Executor& executor,
                   Tally& tally) {
  const Verdict verdict = verdictOn(session, executor);
  ++tally.sound;
  tally.falseAlarms += verdict.agreement == Agreement::Differs ? 1 : 0;
  if (verdict.agreement != Agreement::Agrees)
    std::printf("  %s, without a fault: %s\n", qPrintable(name),
                qPrintable(verdict.description(session->plan())));
  return verdict.entry;
}

void judgePlanted(const Session& sound, const QString& entry, int place, int seed, int seeds,
                  Executor& executor, Tally& tally) {
  RunConfig config = sound.config();
  config.pipeline = {.passes = sound.plan().sliced(1),
                     .nestAsNeeded = config.pipeline.nestAsNeeded};
  config.pipeline.passes.insert(place, {"plant-fault", QString("seed=%1").arg(seed)});
  const StepIndex step{place + 1};
  const auto session = finished(config);
  const Step planted = session->steps().value(step.value);
  if (planted.stopsRun() || planted.diagnostics.isEmpty() ||
      !changesBehaviour(session, step, entry, seeds, executor))
    return;
  const Verdict verdict = verdictOn(session, executor);
  const Diagnostic& fault = planted.diagnostics.first();
  const bool isRightStep = verdict.agreement == Agreement::Differs && verdict.step == step;
  const bool isRightOp =
      isRightStep && verdict.culprit.source && verdict.culprit.source == fault.subject.source;
  const bool isWrongOp = isRightStep && verdict.culprit.source && !isRightOp;
  ++tally.changing;
  tally.rightSteps += isRightStep ? 1 : 0;
  tally.rightOps += isRightOp ? 1 : 0;
  tally.wrongOps += isWrongOp ? 1 : 0;
  if (!isRightStep || isWrongOp)
    std::printf("  %s, %s at line %d in step %d (seed %d): %s\n",
                qPrintable(config.fileName.section('/', -1)), qPrintable(fault.message),
                fault.subject.source.line, step.value, seed,
                qPrintable(verdict.description(session->plan())));
}

void report(Bench& bench, const QString& what, const Tally& tally) {
  bench.reportShare(what + ", the right step", tally.rightSteps, tally.changing, 0.99);
  bench.reportShare(what + ", the right op", tally.rightOps, tally.changing);
  bench.reportShare(what + ", another op", tally.wrongOps, tally.changing);
  bench.reportShare(what + ", false alarms", tally.falseAlarms, tally.sound, 0, 0);
}

} // namespace

void benchFaults(Bench& bench) {
  Executor executor;
  executor.mostSeconds = 5;
  Tally generated;
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 dice(seed);
    const auto between = [&](int low, int high) {
      return low + static_cast<int>(dice() % (high - low + 1));
    };
    const QByteArray source = test::definedProgram(between);
    const QString name = QString("program%1.mlir").arg(seed);
    const auto session =
        finished({name, source, *parsePipeline(test::soundPipeline(between).join(','))});
    const QString entry = judgeSound(session, name, executor, generated);
    judgePlanted(*session, entry, between(0, session->steps().size() - 2), seed, 12, executor,
                 generated);
  }
  report(bench, "Generated programs", generated);

  Tally models;
  for (const char* name :
       {"linalg_lenet.mlir", "tosa0_keras_cnn.mlir", "tosa0_micro_speech_int8.mlir",
        "tosa0_two_layer_mlp.mlirbc", "tosa1_conv5x5_int8.mlir", "tosa1_gqa_attention.mlir",
        "tosa1_mobilenetv2_softmax_int8.mlir", "tosa1_transformer_block.mlir"}) {
    const auto session =
        finished({name, test::contentOf(bench.corpusModel(name)), *parsePipeline("to-llvm")});
    const QString entry = judgeSound(session, name, executor, models);
    for (int seed = 0; seed < 10; ++seed)
      judgePlanted(*session, entry,
                   static_cast<int>(std::mt19937(seed)() % (session->steps().size() - 1)), seed, 2,
                   executor, models);
  }
  report(bench, "Models", models);
}

} // namespace passlens::bench
