#include "core/client/reducer.h"

#include <QThread>

#include <unordered_set>

namespace passlens {

Reducer::Reducer(std::shared_ptr<Session> finished, Symptom symptom, RunSetup setup,
                 Tolerance tolerance)
    : session_(std::move(finished)), symptom_(std::move(symptom)), setup_(std::move(setup)),
      tolerance_(tolerance), run_(session_->request()), trialLimits_(session_->limits()),
      executor_(session_->limits()) {
  // A preset chooses its passes to suit the module, and ids belong to one input.
  run_.pipeline = {.passes = symptom_.plan.sliced(1)};
  run_.until = "last";
  run_.options.part = 0;
  run_.omissions.removeIf([](const Omission& omission) { return omission.step.has_value(); });
  if (symptom_.step.status == StepStatus::TimedOut)
    trialLimits_.seconds = session_->secondsThatShowAHang();
  if (symptom_.verdict)
    setup_.inputs = symptom_.verdict->inputs;
  session_->ask(protocol::AskEntries{}, asking_.renew(),
                [this](const Result<QStringList>& entries) {
                  entry_ = setup_.entry.isEmpty() && entries ? entries->value(0) : setup_.entry;
                  QTimer::singleShot(0, this, &Reducer::recordValues);
                });
}

void Reducer::recordValues() {
  if (!symptom_.verdict || setup_.inputs.given.isEmpty())
    return start();
  executor_.execute(session_, {}, setup_, {.sweeps = true}, [this](const Execution& execution) {
    values_ = execution.probed;
    start();
  });
}

void Reducer::start() {
  removed_.clear();
  cut_ = {};
  tier_ = -1;
  chunk_ = 0;
  tryCandidate({});
}

std::optional<RunSetup> Reducer::setupFor(const Cut& cut) const {
  if (!symptom_.verdict || setup_.inputs.given.isEmpty())
    return setup_;
  RunSetup setup = setup_;
  setup.inputs.given.clear();
  for (const Cut::Argument& argument : cut.arguments) {
    QList<GivenInput> values =
        argument.op == OpId::None ? setup_.inputs.given : QList<GivenInput>();
    for (const KeptValue& value : values_)
      if (value.subject.op == argument.op)
        values += {{}, value.tensor};
    if (argument.index >= values.size())
      return std::nullopt;
    setup.inputs.given += values[argument.index];
  }
  return setup;
}

void Reducer::tryCandidate(const QList<OpId>& ops) {
  const auto candidate = running_.insert(running_.end(), {ops});
  session_->ask(protocol::AskCut{{}, removed_ + ops, entry_}, candidate->asking.renew(),
                [this, candidate](const Result<Cut>& cut) {
                  const auto setup = cut && !cut->text.isEmpty() ? setupFor(*cut) : std::nullopt;
                  if (!setup) {
                    if (cut_.text.isEmpty() && !cut)
                      return emit finished(cut.error());
                    // Later, since this may be a call from `launch`.
                    return QTimer::singleShot(
                        0, this, [this, candidate, wanted = candidate->asking.renew()] {
                          if (wanted())
                            judge(candidate, {}, {}, {});
                        });
                  }
                  ++smallest_.trials;
                  run_.source = cut->text;
                  candidate->trial = std::make_unique<FaultTrial>(
                      run_, trialLimits_, symptom_, *setup, tolerance_,
                      [this, candidate, left = *cut, setup](const std::optional<Symptom>& symptom) {
                        judge(candidate, left, *setup, symptom);
                      });
                });
}

void Reducer::judge(std::list<Candidate>::iterator candidate, const Cut& cut, const RunSetup& setup,
                    const std::optional<Symptom>& symptom) {
  const bool isFirst = cut_.text.isEmpty();
  if (!symptom) {
    running_.erase(candidate);
    if (isFirst)
      return emit finished(Error{"the fault did not come again, so it cannot be kept", Fault::Ir});
    return launch();
  }
  removed_ += candidate->ops;
  cut_ = cut;
  hasShrunk_ = !isFirst;
  smallest_ = {cut.text,
               cut.ops,
               isFirst ? cut.ops : smallest_.opsAtFirst,
               *symptom,
               setup,
               smallest_.trials,
               session_->mlirVersion(),
               session_->optTool(),
               run_.omissions};
  if (smallest_.symptom.verdict)
    smallest_.symptom.verdict->rewrite = symptom_.verdict->rewrite;
  // The others were cut from a larger input, and must be tried on this one.
  running_.erase(candidate);
  for (const Candidate& stale : running_)
    waiting_.push_front(stale.ops);
  running_.clear();
  emit shrank();
  launch();
}

QList<Cut::Part> Reducer::partsOfTier() const {
  QList<Cut::Part> parts = cut_.parts;
  parts.removeIf([&](const Cut::Part& part) { return part.tier != tier_; });
  return parts;
}

bool Reducer::planRound() {
  const bool isNewTier = chunk_ <= 1;
  if (isNewTier) {
    int next = INT_MAX;
    for (const Cut::Part& part : cut_.parts)
      next = part.tier > tier_ ? std::min(next, part.tier) : next;
    // What was needed in one tier may no longer be after another.
    tier_ = next == INT_MAX ? -1 : next;
    if (next == INT_MAX)
      return std::exchange(hasShrunk_, false);
  }
  const QList<Cut::Part> parts = partsOfTier();
  chunk_ = ((isNewTier ? parts.size() : std::min(chunk_, parts.size())) + 1) / 2;
  const auto idsOf = [](const QList<Cut::Part>& some) {
    QList<OpId> ids;
    for (const Cut::Part& part : some)
      ids += part.subject.op;
    return ids;
  };
  // The op at fault is often enough on its own.
  const auto after =
      std::ranges::find_if(parts, [place = symptom_.source()](const Cut::Part& part) {
        return part.subject.source.line > place.line;
      });
  if (isNewTier && after != parts.begin() && parts.size() > 2) {
    QList<Cut::Part> others = parts;
    others.removeIf([&](const Cut::Part& part) {
      return part.subject.source == std::prev(after)->subject.source;
    });
    waiting_.push_back(idsOf(others));
  }
  for (qsizetype first = 0; first < parts.size(); first += chunk_)
    waiting_.push_back(idsOf(parts.mid(first, chunk_)));
  return true;
}

void Reducer::launch() {
  while (std::ssize(running_) < QThread::idealThreadCount()) {
    if (waiting_.empty() && !running_.empty())
      return;
    if (waiting_.empty() && !planRound())
      return confirm();
    if (waiting_.empty())
      continue;
    std::unordered_set<OpId> left;
    for (const Cut::Part& part : partsOfTier())
      left.insert(part.subject.op);
    QList<OpId> ops = std::move(waiting_.front());
    waiting_.pop_front();
    ops.removeIf([&](OpId op) { return !left.contains(op); });
    // Without any function, or any op in one, there is hardly a fault.
    if (!ops.isEmpty() && (ops.size() < std::ssize(left) || tier_ > 1))
      tryCandidate(ops);
  }
}

/// A pass that outlasted the trials' short limit may only have been slow.
void Reducer::confirm() {
  if (trialLimits_.seconds == session_->limits().seconds)
    return emit finished({});
  trialLimits_ = session_->limits();
  run_.source = smallest_.text;
  confirmation_ = std::make_unique<FaultTrial>(run_, trialLimits_, symptom_, setup_, tolerance_,
                                               [this](const std::optional<Symptom>& symptom) {
                                                 if (!symptom)
                                                   return start();
                                                 smallest_.symptom = *symptom;
                                                 emit finished({});
                                               });
}

} // namespace passlens
