// The part of Workbench that enters and leaves a pass, and switches its patterns off.

#include "core/client/workbench.h"

namespace passlens {

bool Workbench::canEnter(StepIndex pass) const {
  return passes_.session && passes_.session->canEnter(pass);
}

void Workbench::enter(StepIndex pass, const Landing& landing) {
  if (inside_.session && inside_.session->request().into == pass)
    return land(pass, landing);
  entering_ = passes_.session->into(pass);
  connect(entering_.get(), &Session::ended, this, [this, pass, landing] {
    const std::shared_ptr<Session> entered = std::move(entering_);
    if (entered->refusal()) {
      emit stepsChanged();
      return emit enteringFailed(*entered->refusal());
    }
    switchLevel(false);
    inside_.pages = std::make_unique<PageStore>(*entered);
    inside_.session = entered;
    inside_.steps = entered->steps();
    land(pass, landing);
  });
  emit stepsChanged();
}

void Workbench::land(StepIndex pass, const Landing& landing) {
  const auto place = landing(inside_.session->rewrites());
  if (!place)
    return goToPass(pass);
  // Views of the passes stand still while one is entered, so they move first.
  if (!isInside_)
    goTo(pass);
  inside_.place = *place;
  switchLevel(true);
  goTo(*place);
}

void Workbench::goToPass(StepIndex step) {
  passes_.place = std::clamp(step, StepIndex{}, passes_.lastReachable());
  switchLevel(false);
  goTo(step);
}

void Workbench::switchLevel(bool isInside) {
  if (isInside == isInside_)
    return;
  // The two levels share the ids of the ops from before the pass.
  const StepIndex before = inside_.session->request().into->previous();
  const QList<OpId> selected = selection_.opsAt(isInside ? before : StepIndex());
  if (isInside)
    passHistory_ = selection_.history();
  isInside_ = isInside;
  announced_.reset();
  emit runStarted();
  updateProblems();
  selection_.carryTo(session(), {isInside ? StepIndex() : before, selected});
  announceSteps();
}

const Rewrite* Workbench::currentRewrite() const {
  const QList<Rewrite>* rewrites = isInside_ ? &inside_.session->rewrites().rewrites : nullptr;
  const int index = current().value - 1;
  return rewrites && index >= 0 && index < rewrites->size() ? &rewrites->at(index) : nullptr;
}

void Workbench::omit(const Omission& omission) {
  // Later rewrites will be of other ops.
  omissions_.removeIf([&](const Omission& other) {
    return other == omission || other.step > omission.step.value_or(StepIndex());
  });
  omissions_ += omission;
  rerun();
  emit omissionsChanged();
}

void Workbench::clearOmissions() {
  omissions_.clear();
  rerun();
  emit omissionsChanged();
}

void Workbench::rerunAfresh() {
  if (omissions_.removeIf([](const Omission& omission) { return omission.step.has_value(); }) > 0)
    emit omissionsChanged();
  rerun();
}

} // namespace passlens
