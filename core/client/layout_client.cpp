#include "core/client/layout_client.h"

namespace passlens {
namespace {

/// Past this a coarse picture serves better than a longer wait.
constexpr double longestLayoutSeconds = 20;

} // namespace

LayoutClient::LayoutClient() {
  overrun_.setSingleShot(true);
  connect(&overrun_, &QTimer::timeout, this, [this] {
    engine_->kill({StepStatus::TimedOut,
                   QString("did not finish within %1 s").arg(overrun_.interval() / 1000.0)});
  });
  // A layout that nobody wants is mostly over sooner than another engine could start.
  impatience_.setSingleShot(true);
  impatience_.setInterval(400);
  connect(&impatience_, &QTimer::timeout, this, [this] {
    engine_.reset();
    startNext();
  });
}

void LayoutClient::warmUp() {
  if (!engine_)
    request({}, {}, [] { return false; }, {});
}

void LayoutClient::request(protocol::LayOut job, Limits limits, Wanted wanted, Reply<Scene> reply) {
  drop(next_);
  next_ = {std::move(job), limits, std::move(wanted), std::move(reply)};
  if (!running_)
    startNext();
  else if (!impatience_.isActive())
    impatience_.start();
}

void LayoutClient::drop(std::optional<Request>& request) {
  Graph graph = request ? std::move(request->job.graph) : Graph();
  request.reset();
  discardInBackground(std::move(graph));
}

void LayoutClient::startNext() {
  impatience_.stop();
  overrun_.stop();
  drop(running_);
  running_ = std::exchange(next_, {});
  if (!running_)
    return;
  const double seconds = running_->limits.seconds;
  overrun_.start(Limits{running_->job.isCoarse ? std::max(seconds, Limits().seconds)
                                               : std::min(seconds, longestLayoutSeconds)}
                     .milliseconds());
  if (engine_)
    return engine_->send(running_->job);
  engine_ = EngineProcess::start(running_->job, running_->limits.megabytes);
  connect(engine_.get(), &EngineProcess::received, this, &LayoutClient::receive);
  connect(engine_.get(), &EngineProcess::died, this, &LayoutClient::recover);
}

void LayoutClient::receive(const protocol::FromEngine& message) {
  if (!std::holds_alternative<Scene>(message) || !running_)
    return;
  std::optional<Request> answered = std::exchange(running_, {});
  Scene scene = std::get<Scene>(message);
  if (!answered->caveat.isEmpty())
    scene.caveat = answered->caveat;
  startNext();
  if (answered->wanted())
    answered->reply(std::move(scene));
  drop(answered);
}

void LayoutClient::recover(const Death& death) {
  engine_.reset();
  std::optional<Request> failed = std::exchange(running_, {});
  if (failed && failed->wanted() && !next_ && !failed->job.isCoarse) {
    failed->job.isCoarse = true;
    failed->caveat = "Graphviz " + death.how;
    next_ = std::exchange(failed, {});
  }
  startNext();
  if (failed && failed->wanted())
    failed->reply(Error{"the layout " + death.how, Fault::Engine});
}

} // namespace passlens
