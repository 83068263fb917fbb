#include "core/client/codegen/profiler.h"

#include "core/client/codegen/backend_jobs.h"
#include "core/client/codegen/machine_code_store.h"

namespace passlens {

Profiler::Profiler(Timeline& passes, const RunSettings& settings, const ExecutionResults& results)
    : passes_(passes), settings_(settings), results_(results) {
  connect(&passes, &Timeline::restarted, this, &Profiler::forget);
  connect(&settings, &RunSettings::codegenChanged, this, &Profiler::forget);
  connect(&settings, &RunSettings::pipelineChanged, this, [this] { setStep({}); });
  connect(&results, &ExecutionResults::setupChanged, this, [this] {
    if (setup_.entry != results_.setup().entry || setup_.inputs != results_.setup().inputs)
      forget();
  });
  connect(&passes, &Timeline::startedOver, this, [this] {
    step_.reset();
    unmeasured_.reset();
    latest_ = previous_ = std::nullopt;
  });
}

void Profiler::setStep(std::optional<StepIndex> step) {
  if (std::exchange(step_, step) != step)
    forget();
}

void Profiler::compareWith(std::shared_ptr<Session> run) {
  if (!latest_ && !unmeasured_)
    unmeasured_ = std::move(run);
}

void Profiler::forget() {
  measuring_.cancel();
  profile_.reset();
  emit changed();
  emit busyChanged();
}

void Profiler::request() {
  if (profile_ || isBusy())
    return;
  setup_ = results_.setup();
  measuring_.start(measure(), [this](const Profile& profile) { take(profile); });
  emit busyChanged();
}

void Profiler::cancel() {
  if (!isBusy())
    return;
  measuring_.cancel();
  take({.timing = {Error{"the measurement was stopped"}}});
}

void Profiler::take(const Profile& profile) {
  profile_ = profile;
  emit changed();
  emit busyChanged();
}

Task<Profile> Profiler::measure() {
  const std::shared_ptr<Session> session = passes_.session();
  Result<StepIndex> step = co_await lastStepToCompile(session);
  if (step_)
    step = *step_;
  if (!step)
    co_return Profile{.timing = {step.error()}};
  const Result<Program> program = co_await session->ask(protocol::AskProgram{*step, setup_.entry});
  if (!program)
    co_return Profile{*step, {program.error()}};
  if (unmeasured_) {
    const StepIndex last = unmeasured_->steps().last().index;
    if (const auto earlier = co_await unmeasured_->ask(protocol::AskProgram{last, setup_.entry}))
      latest_ = {*earlier, settings_.codegen()};
    unmeasured_.reset();
  }
  // Running again, or saving an edit, leaves the comparison as it was.
  const TimedProgram timed{*program, settings_.codegen()};
  if (latest_ != timed)
    previous_ = latest_;
  if (previous_ && previous_->program.signature.entry != program->signature.entry)
    previous_.reset();
  const Profile profile = co_await profileStep(session, *step, timed, setup_.inputs, previous_);
  if (!profile.timing.failure)
    latest_ = timed;
  co_return profile;
}

} // namespace passlens
