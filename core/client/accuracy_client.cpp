#include "core/client/accuracy_client.h"

namespace passlens {

void AccuracyClient::request(const AccuracyRequest& job, Reply<Accuracy> reply) {
  // A sample is over sooner than another engine could start.
  if (running_ && running_->job.isExhaustive)
    cancel();
  next_ = {job, std::move(reply)};
  if (!running_)
    startNext();
}

void AccuracyClient::cancel() {
  if (std::exchange(running_, {}))
    engine_.reset();
  next_.reset();
}

void AccuracyClient::startNext() {
  running_ = std::exchange(next_, {});
  if (engine_)
    return engine_->send(running_->job);
  engine_ = EngineProcess::start(running_->job, Limits().megabytes);
  connect(
      engine_.get(), &EngineProcess::received, this, [this](const protocol::FromEngine& message) {
        if (const auto* progress = std::get_if<protocol::Progress>(&message))
          emit progressed(progress->share);
        if (const auto* answer = std::get_if<protocol::Answer>(&message))
          finish(std::holds_alternative<Error>(*answer) ? Result<Accuracy>(std::get<Error>(*answer))
                                                        : std::get<Accuracy>(*answer));
      });
  connect(engine_.get(), &EngineProcess::died, this, [this](const Death& death) {
    engine_.reset();
    finish(Error{"the engine " + death.how, Fault::Engine});
  });
}

void AccuracyClient::finish(const Result<Accuracy>& result) {
  const std::optional<Request> answered = std::exchange(running_, {});
  if (next_)
    startNext();
  else if (answered)
    answered->reply(result);
}

} // namespace passlens
