#include "core/client/analysis/judge.h"

#include "core/client/async/background.h"
#include "core/model/common/words.h"

namespace passlens {
namespace {

using Basis = Criterion::Basis;

bool haveSameValues(const Execution& one, const Execution& other) {
  return one.printedText == other.printedText &&
         std::ranges::equal(one.observables(), other.observables(), {}, &CapturedValue::tensor,
                            &CapturedValue::tensor);
}

Execution withUndefinedOf(const Execution& earlier, Execution later) {
  QHash<QString, CapturedValue> values;
  for (const CapturedValue& value : earlier.observables())
    values[value.name] = value;
  for (QList<CapturedValue>* list : {&later.outputs, &later.globals, &later.printedValues})
    for (CapturedValue& value : *list)
      if (const CapturedValue old = values.value(value.name);
          !old.definedness.isEmpty() && old.tensor.shape == value.tensor.shape)
        value.definedness = old.definedness;
  return later;
}

/// A printed value that two runs disagree on, such as a time, may be anything.
void leaveOutUnsteadyPrints(Execution& first, const Execution& again) {
  for (qsizetype index = 0;
       index < std::min(first.printedValues.size(), again.printedValues.size()); ++index)
    if (CapturedValue& value = first.printedValues[index];
        value.tensor != again.printedValues[index].tensor)
      value.definedness.fill(static_cast<char>(Definedness::Unwritten), value.tensor.count());
}

Result<QList<CapturedValue>> withValuesOf(const QList<GivenInput>& files,
                                          QList<CapturedValue> outputs,
                                          const Signature& signature) {
  if (files.size() != signature.results.size() && files.size() != outputs.size())
    return Error{QString("@%1 has %2, but %3 expected")
                     .arg(signature.entry, counted(signature.results.size(), "result"),
                          files.size() == 1 ? "1 is" : QString("%1 are").arg(files.size()))};
  outputs.resize(files.size());
  for (qsizetype index = 0; CapturedValue& output : outputs) {
    const GivenInput& file = files[index++];
    const ElementType type = output.tensor.type;
    output = {.name = output.name, .tensor = withRawBitsAs(file.tensor, type)};
    ElementType& has = output.tensor.type;
    if (has.isFloat() != type.isFloat() || has.kind == ElementType::Kind::Raw)
      return Error{
          QString("%1 of @%2 is of %3, but '%4' holds %5")
              .arg(output.name.toLower(), signature.entry, type.name(), file.path, has.name())};
    // MLIR's integers have no sign of their own.
    has = !has.isFloat() && has.bits == type.bits ? type : has;
  }
  return outputs;
}

} // namespace

Error nothingToCompareIn(const Execution& execution) {
  for (const CapturedValue& value : execution.observables())
    if (!value.definedness.isEmpty())
      return {QString("it gives no defined number to compare: %1 is %2")
                  .arg(value.name.toLower(), value.undefinedText(0)),
              Fault::Engine};
  return {"it gives no finite number to compare", Fault::Engine};
}

std::optional<Error> flawOf(const Execution& execution) {
  if (!execution.failure && execution.observables().isEmpty() && execution.printedText.isEmpty())
    return Error{"the function has no result to compare", Fault::Engine};
  return execution.failure;
}

Judge::Judge(Executor& executor, std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
             Execution reference)
    : executor_(executor), session_(std::move(session)), step_(step), setup_(std::move(setup)),
      reference_(std::move(reference)), isKnownDefined_(reference_.isInterpreted()) {
  if (isKnownDefined_)
    isRepeatable_ = true;
}

void Judge::moveTo(StepIndex step, Execution execution) {
  if (std::exchange(step_, step) == step)
    return;
  reference_ = withUndefinedOf(reference_, std::move(execution));
  jittered_.reset();
  rejected_.reset();
  swept_ = {};
}

Criterion Judge::criterionOf(Basis basis) const {
  return {basis, setup_.tolerance, reference_.signature.coarsestFloat};
}

Task<Judgement> Judge::compare(const Execution& expected, const Execution& observed, Basis basis,
                               QString bound) {
  const Tolerance& given = setup_.tolerance;
  if (!given.isDefault())
    bound = QString("the given rtol of %1 and atol of %2")
                .arg(given.rtol.value_or(0))
                .arg(given.atol.value_or(0));
  return inBackground(
      [=, criterion = criterionOf(basis), jittered = jittered_.value_or(Execution())] {
        const auto mismatch = firstMismatch(expected, observed, criterion,
                                            basis == Basis::Types ? jittered : Execution());
        const qint64 compared = comparedCount(expected, observed);
        return Judgement{mismatch       ? Agreement::Differs
                         : compared > 0 ? Agreement::Agrees
                                        : Agreement::Unknown,
                         mismatch,
                         {},
                         compared,
                         !mismatch ? bound
                         : mismatch->isOfNumbers()
                             ? bound + ": the worst element " + mismatch->errorText()
                             : QString()};
      });
}

Task<Judgement> Judge::screen(Execution observed) {
  if (const auto flaw = flawOf(reference_))
    co_return Judgement{.reason = flaw};
  // A step that is too much work to interpret as a rule may be worth it now.
  if (observed.isUndefined && !isKnownDefined_ && reference_.isHeavy &&
      !std::exchange(hasTriedInterpreter_, true)) {
    const Execution checked = co_await executor_.execute(
        session_, step_, setup_, {.tracksBounds = true}, Runner::Interpreter);
    isKnownDefined_ = !checked.failure;
  }
  if (observed.isUndefined && isKnownDefined_)
    co_return Judgement{Agreement::Differs, Mismatch{.cause = observed.failure->message}};
  if (observed.failure)
    co_return Judgement{.reason = observed.failure};

  const bool isExact = reference_.isInterpreted() || !reference_.signature.hasFloats;
  const Basis basis = isExact ? Basis::Bounds : Basis::Screen;
  const QString bound =
      isExact ? "equality"
              : "equal integers, and floats within 1e-4 of their magnitude (1e-9 for f64)";
  Judgement judgement = co_await compare(reference_, observed, basis, bound);
  // Compiled code may read a clock, or memory that it has not written.
  if (judgement.mismatch && !isRepeatable_) {
    const Execution again = co_await executor_.execute(session_, step_, setup_);
    leaveOutUnsteadyPrints(reference_, again);
    const Judgement withItself = co_await compare(reference_, again, basis, bound);
    isRepeatable_ = !again.failure && !withItself.mismatch;
    judgement = co_await compare(reference_, observed, basis, bound);
  }
  if (judgement.mismatch && isRepeatable_ == false)
    co_return Judgement{
        .reason =
            Error{QString("step %1 gives other values each time that it runs").arg(step_.value),
                  Fault::Engine}};
  judgement.isSuspicion = judgement.mismatch && judgement.mismatch->isOfNumbers() &&
                          reference_.signature.hasFloats && setup_.tolerance.isDefault();
  co_return judgement;
}

Task<Judgement> Judge::judge(std::shared_ptr<Session> session, StepIndex step, Execution observed) {
  Judgement judgement = co_await screen(observed);
  // The JIT lowers with MLIR's passes, so a difference that only it shows may be their fault.
  const auto isOnlyInJit = [&] {
    return judgement.mismatch && reference_.isInterpreted() && !observed.isInterpreted();
  };
  if (isOnlyInJit()) {
    if (Execution again =
            co_await executor_.execute(session, step, setup_, {}, Runner::Interpreter);
        again.isInterpreted()) {
      observed = std::move(again);
      judgement = co_await screen(observed);
    }
  }
  if (judgement.isSuspicion)
    judgement = co_await judgeByBounds(session, step, observed);
  if (isOnlyInJit()) {
    const Execution control = co_await executor_.execute(session_, step_, setup_, {}, Runner::Jit);
    if (observed.failure ? control.isUndefined
                         : !control.failure && haveSameValues(control, observed))
      co_return Judgement{
          .reason = Error{
              QString("only the JIT can execute it, and the JIT gets step %1 wrong in the same way")
                  .arg(step_.value),
              Fault::Engine}};
  }
  co_return judgement;
}

Task<Judgement> Judge::judgeByBounds(std::shared_ptr<Session> session, StepIndex step,
                                     Execution observed) {
  if (rejected_ && haveSameValues(rejected_->first, observed))
    co_return rejected_->second;
  Judgement judgement;
  const std::shared_ptr<const Sweeps> sweeps = co_await sweep(session, step);
  if (sweeps->criterion.basis == Basis::Bounds) {
    // The guides and the outputs must come from one execution.
    judgement = co_await compare(withUndefinedOf(reference_, sweeps->before),
                                 sweeps->after.failure ? observed : sweeps->after, Basis::Bounds,
                                 "the bound of each op");
    const QString closest = co_await inBackground([sweeps, agrees = !judgement.mismatch] {
      return agrees ? sweeps->closestCall() : QString();
    });
    judgement.tolerance += closest.isEmpty() ? "" : ": " + closest;
  } else {
    judgement = co_await judgeByTypes(observed, sweeps->before.jitReason);
  }
  if (judgement.mismatch)
    rejected_ = {observed, judgement};
  co_return judgement;
}

Task<Judgement> Judge::judgeByTypes(Execution observed, QString why) {
  const QString bound = "a tolerance by type and sensitivity, since " + why;
  const Judgement judgement = co_await compare(reference_, observed, Basis::Types, bound);
  if (!judgement.mismatch || jittered_ || !setup_.tolerance.isDefault())
    co_return judgement;
  jittered_ = co_await executor_.execute(session_, step_, setup_.jittered());
  co_return co_await compare(reference_, observed, Basis::Types, bound);
}

Task<Judgement> Judge::judgeExpected() {
  if (setup_.inputs.given.isEmpty() && !reference_.signature.parameters.isEmpty())
    co_return Judgement{.reason = Error{"expected outputs need the inputs that they come from"}};
  const auto outputs = withValuesOf(setup_.expected, reference_.outputs, reference_.signature);
  if (!outputs)
    co_return Judgement{.reason = outputs.error()};
  Execution framework = reference_;
  framework.outputs = *outputs;
  Judgement judgement =
      co_await judgeByTypes(framework, "the ops behind the expected outputs are not known");
  // Step 0 stood in as the reference, since only it can be executed on jittered inputs.
  if (judgement.mismatch) {
    std::swap(judgement.mismatch->expected, judgement.mismatch->observed);
    judgement.mismatch->allowance.emplace(judgement.mismatch->expected, criterionOf(Basis::Types));
  }
  co_return judgement;
}

Task<std::shared_ptr<const Sweeps>> Judge::sweep(std::shared_ptr<Session> session, StepIndex step) {
  if (const auto& [known, knownStep, sweeps] = swept_; known.lock() == session && knownStep == step)
    co_return sweeps;
  Sweeps sweeps{.criterion = criterionOf(Basis::Bounds)};
  sweeps.after = co_await executor_.execute(session, step, setup_, {.sweeps = true});
  if (const auto listing = co_await session->ask(protocol::AskListing{step}))
    sweeps.listing = *listing;
  const Probes guided{.sweeps = true, .tracksBounds = true, .guides = sweeps.guides()};
  sweeps.before = co_await executor_.execute(session_, step_, setup_, guided, Runner::Interpreter);
  if (sweeps.before.failure) {
    const QString why = sweeps.before.failure->message;
    sweeps.before = co_await executor_.execute(session_, step_, setup_, {.sweeps = true});
    sweeps.before.jitReason =
        QString("the bounds of step %1 are not known: %2").arg(step_.value).arg(why);
    sweeps.criterion = criterionOf(Basis::Types);
  }
  const std::shared_ptr<const Sweeps> kept = makeLarge<Sweeps>(std::move(sweeps));
  swept_ = {session, step, kept};
  co_return kept;
}

} // namespace passlens
