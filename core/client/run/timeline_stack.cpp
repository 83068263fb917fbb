#include "core/client/run/timeline_stack.h"

#include <QScopedValueRollback>

namespace passlens {

TimelineStack::TimelineStack() {
  for (const auto change : {&Timeline::moved, &Timeline::restarted})
    connect(&passes_, change, this, [this] {
      cancelEntering();
      setInsidePass(false);
    });
  connect(&passes_, &Timeline::restarted, this, [this] { rewrites_.follow(nullptr); });
  connect(&passes_, &Timeline::reportChanged, this,
          [this] { rewrites_.setReport(passes_.report()); });
  connect(&rewrites_, &Timeline::moved, this, &TimelineStack::cancelEntering);
  connect(&rewrites_.selection(), &Selection::picked, this,
          [this] { hasPickedInside_ = isInsidePass_; });
  connect(&rewrites_.selection(), &Selection::changed, this, &TimelineStack::carrySelectionOut);
  connect(&passes_.selection(), &Selection::picked, this, &TimelineStack::carrySelectionIn);
  for (const Timeline* timeline : {&passes_, &rewrites_})
    for (const auto change : {&Timeline::stepsChanged, &Timeline::problemsChanged})
      connect(timeline, change, this, &TimelineStack::changed);
  connect(this, &TimelineStack::topChanged, this, &TimelineStack::changed);
}

const Rewrite* TimelineStack::currentRewrite() const {
  const QList<Rewrite>* all = isInsidePass_ ? &rewrites_.session()->rewrites().rewrites : nullptr;
  const int index = rewrites_.current().value - 1;
  return all && index >= 0 && index < all->size() ? &all->at(index) : nullptr;
}

bool TimelineStack::canEnter(StepIndex pass) const {
  return passes_.session() && passes_.session()->canEnter(pass);
}

void TimelineStack::enter(StepIndex pass, Landing landing) {
  entering_.start(listAndLand(pass, std::move(landing)), [this] { emit changed(); });
  emit changed();
}

void TimelineStack::cancelEntering() {
  if (!isEntering())
    return;
  entering_.cancel();
  emit changed();
}

Task<> TimelineStack::listAndLand(StepIndex pass, Landing landing) {
  if (!rewrites_.session() || rewrites_.session()->request().into != pass) {
    const std::shared_ptr<Session> inside = passes_.session()->into(pass);
    co_await inside->untilEnded();
    if (inside->refusal())
      co_return emit enteringFailed(*inside->refusal());
    setInsidePass(false);
    rewrites_.follow(inside);
    rewrites_.setReport(passes_.report());
  }
  const std::optional<StepIndex> rewrite = landing(rewrites_.session()->rewrites());
  if (!rewrite || !isInsidePass_)
    passes_.goTo(pass);
  if (!rewrite)
    co_return;
  // The two timelines share the ids of the ops from before the pass.
  if (Selection& outer = passes_.selection(); !isInsidePass_)
    rewrites_.selection().pick({{}, outer.opsAt(pass.previous()), outer.source()});
  rewrites_.goTo(*rewrite);
  setInsidePass(true);
}

void TimelineStack::setInsidePass(bool isInside) {
  if (std::exchange(isInsidePass_, isInside) == isInside)
    return;
  hasPickedInside_ = false;
  emit topChanged();
}

void TimelineStack::carrySelectionIn() {
  if (!isInsidePass_ || isCarrying_)
    return;
  rewrites_.selection().pick({.source = passes_.selection().source()});
  hasPickedInside_ = false;
}

void TimelineStack::carrySelectionOut() {
  const QScopedValueRollback carrying(isCarrying_, true);
  if (const Selection& inner = rewrites_.selection();
      hasPickedInside_ && inner.history().horizon.value >= 0)
    passes_.selection().pick({passes_.current().previous(), inner.opsAt({}), inner.source()});
}

void TimelineStack::setFilter(StepFilter filter) {
  passes_.setFilter(filter);
  rewrites_.setFilter(filter);
}

} // namespace passlens
