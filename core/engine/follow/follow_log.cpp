#include "core/engine/follow/follow.h"
#include "core/model/formats/log_steps.h"
#include "core/model/formats/splice.h"

namespace passlens {

Result<> followLog(const Log& log, const protocol::Run& request, TextRecorder& recorder,
                   const Send& send) {
  const std::vector<LogStep> steps = stepsOf(log);
  Plan plan;
  for (const LogStep& step : steps)
    plan += step.pass;
  if (plan.isEmpty())
    return Error{"this is a log of passes, but no dump in it holds IR", Fault::Ir};
  const auto last = findStep(plan, request.until);
  if (!last)
    return last.error();
  plan.resize(last->value + 1);
  send(protocol::Planned{plan});

  for (StepIndex index; index <= request.stopAfter.value_or(*last); index = index.next()) {
    const LogStep& logged = steps[index.value];
    const Spliced whole =
        logged.dump ? splice(recorder.latestText(), *logged.dump) : Spliced{recorder.latestText()};
    Step step{.index = index,
              .status = logged.hasFailed ? StepStatus::Failed : StepStatus::Ok,
              .diagnostics = logged.diagnostics,
              .printed = logged.printed};
    recorder.record(step, whole.text, [&](const Sketch& sketch, size_t op) {
      const Position place = sketch.ops[op].position;
      const int line = place.line - whole.firstLine;
      return line < 0 || line >= whole.lineCount
                 ? Position()
                 : Position{logged.dump->line + line, place.column - whole.indent};
    });
    send(step);
  }
  return {};
}

} // namespace passlens
