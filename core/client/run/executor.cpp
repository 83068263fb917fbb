#include "core/client/run/executor.h"

namespace passlens {

void Executor::warmUp(const Limits& limits, size_t count) {
  if (std::exchange(spareMegabytes_, limits.megabytes) != limits.megabytes)
    spares_.clear();
  while (spares_.size() < count)
    spares_.emplace_back(std::make_unique<EngineWorker>())
        ->warmUp(limits, protocol::PrepareToExecute{});
}

Task<Execution> Executor::execute(std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
                                  Probes probes) {
  const Limits limits = session->limits();
  warmUp(limits);
  const std::unique_ptr<EngineWorker> worker = std::move(spares_.front());
  spares_.pop_front();
  emit started(session->request().into.value_or(step));
  const Result<Program> program = co_await session->ask(protocol::AskProgram{step, setup.entry});
  if (!program)
    co_return Execution{.failure = program.error()};

  EngineWorker::Outcome outcome = co_await worker->run(
      protocol::Execute{*program, setup.inputs, probes, limits.isSandboxed}, limits);
  if (auto* answer = std::get_if<protocol::Answer>(&outcome))
    co_return std::get<Execution>(std::move(*answer));
  const Death& death = std::get<Death>(outcome);
  if (!death.refusedCall.isEmpty())
    emit session->sandboxRefused(death.refusedCall);
  co_return Execution{
      .failure =
          Error{(death.isUnusable ? "the engine " : "the execution ") + death.how, Fault::Engine},
      .printed = death.printed};
}

} // namespace passlens
