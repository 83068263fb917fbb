#include "core/client/run/executor.h"

namespace passlens {

void Executor::warmUp(const Limits& limits, size_t count) {
  if (const Limits old = std::exchange(spareLimits_, limits);
      old.megabytes != limits.megabytes || old.isSandboxed != limits.isSandboxed)
    spares_.clear();
  while (spares_.size() < count)
    spares_.emplace_back(std::make_unique<EngineWorker>())
        ->warmUp(limits, protocol::PrepareToExecute{});
}

Task<Execution> Executor::execute(std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
                                  Probes probes, Runner runner) {
  Limits limits = session->limits();
  limits.seconds = std::min(limits.seconds, mostSeconds);
  warmUp(limits);
  std::unique_ptr<EngineWorker> worker = std::move(spares_.front());
  spares_.pop_front();
  emit started(session->request().into.value_or(step));
  const Result<Program> program = co_await session->ask(protocol::AskProgram{step, setup.entry});
  if (!program)
    co_return Execution{.failure = program.error()};

  const auto hasStarted = std::make_shared<bool>();
  connect(worker.get(), &EngineWorker::progressed, [hasStarted] { *hasStarted = true; });
  EngineWorker::Outcome outcome = co_await worker->run(
      protocol::Execute{*program, setup.inputs, probes, runner, limits.isSandboxed}, limits);
  if (auto* answer = std::get_if<protocol::Answer>(&outcome)) {
    if (const auto* error = std::get_if<Error>(answer))
      co_return Execution{.failure = *error};
    Execution execution = std::get<Execution>(std::move(*answer));
    // An engine that has held the values of a whole model is better ended.
    if ((execution.isInterpreted() || runner == Runner::Interpreter) &&
        execution.milliseconds < 1000 && spareLimits_.isSandboxed == limits.isSandboxed) {
      worker->disconnect();
      spares_.push_front(std::move(worker));
    }
    co_return execution;
  }
  const Death& death = std::get<Death>(outcome);
  if (!death.refusedCall.isEmpty())
    emit session->sandboxRefused(death.refusedCall);
  co_return Execution{
      .failure =
          Error{(death.isUnusable ? "the engine " : "the execution ") + death.how, Fault::Engine},
      .isUndefined = *hasStarted && death.refusedCall.isEmpty() &&
                     (death.status == StepStatus::Crashed || death.status == StepStatus::TimedOut),
      .signature = program->signature,
      .jitReason = "the interpreter did not finish it",
      .printed = death.printed};
}

} // namespace passlens
