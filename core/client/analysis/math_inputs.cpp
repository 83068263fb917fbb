#include "core/client/analysis/math_inputs.h"

#include <cmath>

namespace passlens {
namespace {

MathInputs inputsIn(const Execution& execution, bool isRatio) {
  MathInputs inputs{.notes = execution.notes};
  for (auto value = execution.probed.begin(); value != execution.probed.end(); ++value) {
    if (!value->name.endsWith("operand 0"))
      continue;
    if (++inputs.ops == 1)
      inputs.source = value->subject.source;
    const Tensor divisors =
        isRatio && value + 1 != execution.probed.end() ? value[1].tensor : Tensor();
    inputs.count += value->tensor.count();
    for (qint64 index = 0; index < value->tensor.count(); ++index) {
      const auto number =
          static_cast<float>(value->tensor.real(index) /
                             (index < divisors.count() ? std::abs(divisors.real(index)) : 1));
      if (!std::isfinite(number))
        ++inputs.nonFinite;
      else if (inputs.range)
        inputs.range = {std::min(inputs.range->from, number), std::max(inputs.range->to, number)};
      else
        inputs.range = {number, number};
    }
  }
  return inputs;
}

} // namespace

StepIndex stepBeforeApproximation(const Session& session) {
  const auto approximation = findStep(session.plan(), "approximate-math");
  const StepIndex last = session.lastStepWithIr().value_or(StepIndex());
  return approximation ? std::min(approximation->previous(), last) : last;
}

Task<Result<MathInputs>> probeMathInputs(std::shared_ptr<Session> session, RunSetup setup,
                                         QString function, Position source) {
  const StepIndex step = stepBeforeApproximation(*session);
  const auto listing = co_await session->ask(protocol::AskListing{step});
  if (!listing)
    co_return listing.error();
  Probes all;
  Probes selected;
  for (const ListedOp& op : listing->ops)
    if (op.name == "math." + function)
      (source && op.source == source ? selected : all).ops += op.id;
  if (all.ops.isEmpty() && selected.ops.isEmpty())
    co_return Error{QString("step %1 has no math.%2").arg(step.value).arg(function)};

  Executor executor;
  const Execution execution =
      co_await executor.execute(session, step, setup, selected.ops.isEmpty() ? all : selected);
  if (execution.failure)
    co_return *execution.failure;
  co_return co_await inBackground([=] { return inputsIn(execution, function == "atan2"); });
}

} // namespace passlens
