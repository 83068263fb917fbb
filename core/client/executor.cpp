#include "core/client/executor.h"

#include <QPointer>

namespace passlens {

Executor::Executor(Limits limits) : limits_(limits) {
  clock_.setSingleShot(true);
  connect(&clock_, &QTimer::timeout, this, [this] { engine_->kill(timedOut(limits_)); });
}

void Executor::warmUp() {
  if (spare_)
    return;
  spare_ = EngineProcess::start(protocol::PrepareToExecute{}, limits_.megabytes);
  connect(spare_.get(), &EngineProcess::died, this, [this] { spare_.reset(); });
}

void Executor::cancel() {
  asking_.drop();
  engine_.reset();
  clock_.stop();
}

void Executor::finish(const Done& done, const Execution& execution) {
  // `done` may belong to the engine that is about to go.
  QTimer::singleShot(0, this, [wanted = asking_.renew(), done, execution] {
    if (wanted())
      done(execution);
  });
  engine_.reset();
  clock_.stop();
}

void Executor::execute(const std::shared_ptr<Session>& session, StepIndex step,
                       const RunSetup& setup, const Probes& probes, const Done& done) {
  cancel();
  warmUp();
  emit started(session->request().into.value_or(step));
  session->ask(
      protocol::AskProgram{step, setup.entry}, asking_.renew(),
      [this, setup, probes, done, owner = QPointer(session.get())](const Result<Program>& program) {
        if (!program)
          return finish(done, {.failure = program.error()});
        warmUp();
        engine_ = std::move(spare_);
        engine_->disconnect(this);
        connect(engine_.get(), &EngineProcess::received, this,
                [this, done](const protocol::FromEngine& message) {
                  if (const auto* execution = std::get_if<Execution>(&message))
                    finish(done, *execution);
                });
        connect(engine_.get(), &EngineProcess::died, this, [this, done, owner](const Death& death) {
          if (owner && !death.refusedCall.isEmpty())
            emit owner->sandboxRefused(death.refusedCall);
          finish(done, {.failure =
                            Error{(death.isUnusable ? "the engine " : "the execution ") + death.how,
                                  Fault::Engine},
                        .printed = death.printed});
        });
        engine_->send(protocol::Execute{*program, setup.inputs, probes, limits_.isSandboxed});
        clock_.start(limits_.milliseconds());
      });
}

} // namespace passlens
