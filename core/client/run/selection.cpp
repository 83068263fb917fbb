#include "core/client/run/selection.h"

namespace passlens {

void Selection::pick(const Pick& pick) {
  if (std::exchange(pick_, pick) == pick)
    return;
  history_ = {.horizon = {-1}};
  for (const OpId op : pick.ops)
    history_.relatives += {.id = op, .first = pick.step, .last = pick.step};
  emit picked();
  emit changed();
  askForHistory();
}

void Selection::follow(std::shared_ptr<Session> session) {
  if (session_)
    session_->disconnect(this);
  session_ = std::move(session);
  if (session_)
    connect(session_.get(), &Session::stepFinished, this, &Selection::askForHistory);
  pick_ = {.source = pick_.source};
  history_ = {.horizon = {-1}};
  asking_.cancel();
  emit changed();
}

void Selection::askForHistory() {
  asking_.cancel();
  const auto horizon = session_ ? session_->lastStepWithIr() : std::nullopt;
  if (!horizon || (pick_.ops.isEmpty() && !pick_.source))
    return;
  asking_.start(session_->ask(protocol::AskHistory{*horizon, pick_}),
                [this](const Result<History>& history) {
                  if (!history)
                    return;
                  history_ = *history;
                  for (const Relative& relative : history_.relatives)
                    if (!pick_.source && pick_.ops.contains(relative.id))
                      pick_.source = relative.source;
                  emit changed();
                });
}

} // namespace passlens
