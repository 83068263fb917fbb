#include "core/client/analysis/target_check.h"

namespace passlens {

TargetCheck::TargetCheck(RunSettings& settings, Timeline& passes)
    : settings_(settings), passes_(passes) {
  connect(&passes, &Timeline::restarted, this, [this] {
    checking_.cancel();
    asksForReport_ = false;
  });
  connect(&passes, &Timeline::stepAdded, this, &TargetCheck::takeStep);
  connect(&passes, &Timeline::reportChanged, this, &TargetCheck::changed);
  connect(&settings, &RunSettings::targetChanged, this, [this] {
    asksForReport_ = true;
    check();
    emit changed();
  });
}

Target TargetCheck::target() const {
  return applyChoice(passes_.report() ? passes_.report()->target : defaultTarget(), choice());
}

void TargetCheck::takeStep(const Step& step) {
  if (step.index.value == 0) {
    // A preset's validation checks the input only if it is the first pass.
    asksForReport_ |= step.stopsRun() || !passes_.plan().value(1).reportsFindings();
    if (asksForReport_)
      check();
  }
  if (step.report)
    passes_.setReport(asksForReport_ ? passes_.report() : *step.report);
}

void TargetCheck::check() {
  if (const Step* input = passes_.step({}); input && input->hasIr)
    checking_.start(passes_.session()->ask(protocol::AskReport{{}, choice()}),
                    [this](Result<Report> report) { passes_.setReport(std::move(report)); });
}

std::optional<Result<Report>> reportOnBrokenStep(const Session& session, const Step& step,
                                                 const TargetChoice& choice) {
  if (step.killedEngine())
    return Error{step.cause, Fault::Engine};
  if (!step.hasIr || session.inputInfo().source.isForReadingOnly() ||
      session.inputInfo().source.failsToParse || (step.stopsRun() && step.index.value > 0))
    return Report{applyChoice(defaultTarget(), choice), errorsOf(step)};
  return std::nullopt;
}

} // namespace passlens
