#include "core/client/process/engine_worker.h"

#include <QPointer>
#include <QScopeGuard>

namespace passlens {

EngineWorker::EngineWorker() {
  timeLimit_.setSingleShot(true);
  connect(&timeLimit_, &QTimer::timeout, this,
          [this] { engine_->kill(timedOut(running_->limits)); });
  grace_.setSingleShot(true);
  grace_.setInterval(400);
  connect(&grace_, &QTimer::timeout, this, [this] {
    if (running_ && running_->outcome.isCanceled()) {
      engine_.reset();
      startNext();
    }
  });
}

void EngineWorker::warmUp(const Limits& limits,
                          const std::optional<protocol::ToEngine>& preparation) {
  if (engine_)
    return;
  engine_ = EngineProcess::start(limits.megabytes);
  connect(engine_.get(), &EngineProcess::received, this,
          [this](const protocol::FromEngine& message) {
            if (const auto* answer = std::get_if<protocol::Answer>(&message))
              finish(*answer);
            else if (const auto* progress = std::get_if<protocol::Progress>(&message);
                     progress && running_ && !running_->outcome.isCanceled())
              emit progressed(progress->share);
          });
  connect(engine_.get(), &EngineProcess::died, this, [this](const Death& death) {
    engine_.reset();
    finish(death);
  });
  if (preparation)
    engine_->send(*preparation);
}

Task<EngineWorker::Outcome> EngineWorker::run(protocol::ToEngine job, Limits limits) {
  const QFuture<Outcome> outcome =
      next_.emplace(makeLarge<protocol::ToEngine>(std::move(job)), limits).outcome.future();
  if (!running_)
    startNext();
  const auto startGraceIfCancelled = qScopeGuard([worker = QPointer(this)] {
    if (worker && worker->running_ && !worker->grace_.isActive())
      worker->grace_.start();
  });
  co_return co_await outcome;
}

void EngineWorker::startNext() {
  grace_.stop();
  timeLimit_.stop();
  running_ = std::exchange(next_, std::nullopt);
  if (running_ && running_->outcome.isCanceled())
    running_.reset();
  if (!running_)
    return;
  warmUp(running_->limits);
  engine_->send(*running_->job);
  timeLimit_.start(running_->limits.milliseconds());
}

void EngineWorker::finish(Outcome outcome) {
  if (running_)
    fulfil(running_->outcome, std::move(outcome));
  startNext();
}

} // namespace passlens
