#include "core/client/codegen/backend_jobs.h"

#include "core/client/process/engine_worker.h"

namespace passlens {
namespace {

template <class Answer, class Request>
Task<Result<Answer>> runBackendJob(std::shared_ptr<Session> session, Request job, QString subject) {
  job.isSandboxed = session->limits().isSandboxed;
  EngineWorker worker;
  EngineWorker::Outcome outcome = co_await worker.run(std::move(job), session->limits());
  const auto* death = std::get_if<Death>(&outcome);
  if (!death)
    co_return protocol::resultOf<Answer>(std::get<protocol::Answer>(std::move(outcome)));
  if (!death->refusedCall.isEmpty())
    emit session->sandboxRefused(death->refusedCall);
  // LLVM aborts at code that the target has no instructions for.
  const QString reason = death->printed.section("LLVM ERROR: ", 1, 1).section('\n', 0, 0);
  co_return Error{(death->isUnusable ? "the engine" : subject) + ' ' + death->how +
                      (reason.isEmpty() ? "" : ", as LLVM gave up: " + reason),
                  Fault::Engine};
}

void addShares(Profile& profile, const QList<InputOp>& ops) {
  const QList<SampleCount>& samples = profile.timing.samples;
  double total = 0;
  for (const SampleCount& sample : samples)
    total += static_cast<double>(sample.count);
  std::map<Position, OpShare> shares;
  for (qsizetype index = 0; index < samples.size(); ++index) {
    const double share = static_cast<double>(samples[index].count) / total;
    if (const InputOp op = ops.value(index); op.name.isEmpty())
      profile.unattributed += share;
    else
      shares.try_emplace(op.subject.source, op).first->second.share += share;
  }
  for (const auto& [place, share] : shares)
    profile.ops += share;
  std::ranges::stable_sort(profile.ops, std::greater(), &OpShare::share);
}

} // namespace

Task<Result<QList<UnloweredOp>>> listUnlowered(std::shared_ptr<Session> session, StepIndex step,
                                               bool triesPasses) {
  const Result<QByteArray> bytecode = co_await session->ask(protocol::AskBytecode{step});
  if (!bytecode)
    co_return bytecode.error();
  const auto ops = co_await runBackendJob<QList<UnloweredOp>>(
      session, protocol::FindUnlowered{*bytecode, triesPasses}, "reading the step");
  if (!ops && triesPasses)
    co_return co_await listUnlowered(session, step, false);
  co_return ops;
}

Task<Result<MachineCode>> compileStep(std::shared_ptr<Session> session, StepIndex step,
                                      CodegenOptions options,
                                      std::optional<BackendStage> exported) {
  const Result<QByteArray> bytecode = co_await session->ask(protocol::AskBytecode{step});
  if (!bytecode)
    co_return bytecode.error();
  co_return co_await runBackendJob<MachineCode>(
      session, protocol::Compile{*bytecode, options, exported}, "compiling");
}

Task<QList<Timing>> timePrograms(std::shared_ptr<Session> session, protocol::Benchmark job) {
  job.seconds = session->limits().seconds;
  const auto timings = co_await runBackendJob<QList<Timing>>(session, job, "compiling or timing");
  if (timings)
    co_return *timings;
  Error error = timings.error();
  if (const QString& cpu = job.programs.last().options.cpu;
      !cpu.isEmpty() && error.message.contains("SIGILL"))
    error.message += "; this machine may lack an instruction that " + cpu + " has";
  co_return QList<Timing>(job.programs.size(), {error});
}

Task<Profile> profileStep(std::shared_ptr<Session> session, StepIndex step, TimedProgram program,
                          InputChoice inputs, std::optional<TimedProgram> previous) {
  protocol::Benchmark job{{program}, inputs, /*profiles=*/true};
  if (previous)
    job.programs.prepend(*previous);
  const QList<Timing> timings = co_await timePrograms(session, job);
  // It may be the earlier program that has crashed, or has used up the time.
  if (previous && timings.first().failure && timings.last().failure)
    co_return co_await profileStep(session, step, program, inputs);
  Profile profile{step, timings.last()};
  if (previous && !timings.first().failure)
    profile.previous = timings.first();
  protocol::AskInputOps question;
  for (const SampleCount& sample : profile.timing.samples)
    question.places += sample.source;
  const Result<QList<InputOp>> ops = co_await session->ask(question);
  addShares(profile, ops ? *ops : QList<InputOp>());
  co_return profile;
}

Task<Result<BufferList>> listBuffers(std::shared_ptr<Session> session, StepIndex upTo) {
  for (StepIndex step = upTo; step.value >= 0; step = step.previous()) {
    const Step over = session->steps().value(step.value);
    const auto has = [&](const char* prefix) {
      return std::ranges::any_of(over.opCounts,
                                 [&](const OpCount& op) { return op.name.startsWith(prefix); });
    };
    if (over.stopsRun())
      continue;
    // Buffers that the lowering to LLVM took are still there, and those that other passes took are
    // not.
    if (!has("memref.alloc") && !has("memref.copy")) {
      if (has("llvm."))
        continue;
      co_return !has("memref.") && (has("tensor.") || has("tosa.")) ? BufferList()
                                                                    : BufferList{step};
    }
    const Result<QList<BufferOp>> ops = co_await session->ask(protocol::AskBuffers{step});
    co_return ops ? Result<BufferList>({step, *ops}) : ops.error();
  }
  co_return BufferList();
}

} // namespace passlens
