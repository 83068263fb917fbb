#include "core/client/analysis/reducer.h"

#include <QElapsedTimer>
#include <QThread>

#include <set>
#include <unordered_set>

namespace passlens {
namespace {

using Parts = QList<ReductionCandidate::Part>;

QList<OpId> idsOf(const Parts& parts) {
  QList<OpId> ids;
  for (const ReductionCandidate::Part& part : parts)
    ids += part.subject.op;
  return ids;
}

std::set<int> tiersOf(const Parts& parts) {
  std::set<int> tiers;
  for (const ReductionCandidate::Part& part : parts)
    tiers.insert(part.tier);
  return tiers;
}

/// Returns all parts but the one with the op at fault, which often shows the fault on its own.
QList<OpId> allBut(Position culprit, Parts parts) {
  const auto after = std::ranges::find_if(parts, [&](const ReductionCandidate::Part& part) {
    return part.subject.source.line > culprit.line;
  });
  if (after == parts.begin() || parts.size() <= 2)
    return {};
  const Position kept = std::prev(after)->subject.source;
  parts.removeIf([&](const ReductionCandidate::Part& part) { return part.subject.source == kept; });
  return idsOf(parts);
}

} // namespace

Reducer::Reducer(std::shared_ptr<Session> finished, Symptom symptom, RunSetup setup)
    : session_(std::move(finished)), symptom_(std::move(symptom)), setup_(std::move(setup)),
      trialLimits_(session_->limits()) {
  if (symptom_.step.status == StepStatus::TimedOut)
    trialLimits_.seconds = session_->secondsThatShowAHang();
  if (symptom_.verdict)
    setup_ = {symptom_.verdict->entry, symptom_.verdict->inputs, {}, setup_.tolerance, setup_.test};
}

Task<Result<>> Reducer::reduce() {
  const auto entries = co_await session_->ask(protocol::AskEntries{});
  entry_ = setup_.entry.isEmpty() && entries ? entries->value(0) : setup_.entry;
  if (Executor executor; symptom_.verdict && !setup_.inputs.given.isEmpty())
    values_ = (co_await executor.execute(session_, {}, setup_, {.sweeps = true})).probed;

  if (Result<> shrunk = co_await shrink();
      !shrunk || trialLimits_.seconds == session_->limits().seconds)
    co_return shrunk;
  // A pass that outlasted the trials' short limit may only have been slow.
  trialLimits_ = session_->limits();
  const auto confirmed = co_await reproduce(symptom_, configWith(smallest_.text), trialLimits_,
                                            setup_, secondsToExecute_);
  if (!confirmed)
    co_return co_await shrink();
  smallest_.symptom = *confirmed;
  co_return Result<>();
}

Task<Result<>> Reducer::shrink() {
  removed_.clear();
  shrinks_.clear();
  QElapsedTimer timer;
  timer.start();
  const Trial whole = co_await tryWithout({});
  // A smaller input that takes much longer to execute than the whole one never ends.
  secondsToExecute_ = 1 + (3 * static_cast<double>(timer.elapsed()) / 1000);
  if (!whole || !*whole)
    co_return whole ? Error{"the fault did not come again, so it cannot be kept", Fault::Ir}
                    : whole.error();
  smallest_.opsAtFirst = (*whole)->candidate.ops;
  Result<> outcome = keep(**whole, {});

  // Shrinking one tier can free ops in another, so this repeats until nothing more is removed.
  for (qsizetype before = -1; outcome && std::exchange(before, removed_.size()) != removed_.size();)
    for (const int tier : tiersOf(parts_))
      if (outcome)
        outcome = co_await shrinkTier(tier);
  co_return outcome ? co_await shrinkExtents() : outcome;
}

Task<Result<>> Reducer::shrinkExtents() {
  for (qint64 tried = INT64_MAX;;) {
    const auto next = std::ranges::find_if(extents_, [&](qint64 extent) { return extent < tried; });
    if (next == extents_.end())
      co_return Result<>();
    const qint64 extent = tried = *next;
    for (const qint64 smaller : std::set<qint64>{1, 2, extent / 2, extent - 1}) {
      // Going down by one at a time is worth it only near the end.
      if (smaller >= extent || (smaller == extent - 1 && extent > 8))
        continue;
      const QList<Shrink> shrink{{extent, smaller}};
      const Trial trial = co_await tryWithout({}, shrink);
      if (!trial || !*trial)
        continue;
      shrinks_ += shrink;
      if (Result<> kept = keep(**trial, {}); !kept)
        co_return kept;
      break;
    }
  }
}

Task<Result<>> Reducer::shrinkTier(int tier) {
  std::deque<QList<OpId>> chunks{allBut(symptom_.source(), partsOf(tier))};
  for (qsizetype size = parts_.size(); !partsOf(tier).isEmpty();) {
    const Parts parts = partsOf(tier);
    size = (std::min(size, parts.size()) + 1) / 2;
    for (qsizetype first = 0; first < parts.size(); first += size)
      chunks.push_back(idsOf(parts.mid(first, size)));
    if (Result<> outcome = co_await tryChunks(std::exchange(chunks, {}), tier);
        !outcome || size == 1)
      co_return outcome;
  }
  co_return Result<>();
}

Task<Result<>> Reducer::tryChunks(std::deque<QList<OpId>> chunks, int tier) {
  while (!chunks.empty()) {
    const QList<OpId> ids = idsOf(partsOf(tier));
    const std::unordered_set<OpId> left(ids.begin(), ids.end());
    QList<QList<OpId>> batch;
    std::vector<Task<Trial>> trials;
    for (; !chunks.empty() && batch.size() < QThread::idealThreadCount(); chunks.pop_front()) {
      QList<OpId>& ops = chunks.front();
      ops.removeIf([&](OpId op) { return !left.contains(op); });
      // Removing all functions, or all ops in them, would hardly leave a fault.
      if (!ops.isEmpty() && (ops.size() < ids.size() || tier > 1)) {
        batch += ops;
        trials.push_back(tryWithout(ops));
      }
    }
    if (batch.isEmpty())
      break;

    const std::vector<Trial> outcomes = co_await allOf(std::move(trials));
    bool hasShrunk = false;
    for (qsizetype index = 0; index < batch.size(); ++index) {
      if (!outcomes[index] || !*outcomes[index])
        continue;
      // A second success came from the larger input, so it is tried again on the smaller one.
      if (std::exchange(hasShrunk, true))
        chunks.push_front(batch[index]);
      else if (Result<> kept = keep(**outcomes[index], batch[index]); !kept)
        co_return kept;
    }
  }
  co_return Result<>();
}

Task<Reducer::Trial> Reducer::tryWithout(QList<OpId> ops, QList<Shrink> shrinks) {
  const auto candidate = co_await session_->ask(
      protocol::AskReductionCandidate{{}, removed_ + ops, entry_, shrinks_ + shrinks});
  if (!candidate)
    co_return candidate.error();
  const auto setup =
      candidate->text.isEmpty() ? std::nullopt : setupFor(*candidate, shrinks_ + shrinks);
  if (!setup)
    co_return Trial();
  ++smallest_.trials;
  const auto symptom = co_await reproduce(symptom_, configWith(candidate->text), trialLimits_,
                                          *setup, secondsToExecute_);
  co_return symptom ? Trial(Success{*candidate, *setup, *symptom}) : Trial();
}

Result<> Reducer::keep(const Success& success, const QList<OpId>& ops) {
  removed_ += ops;
  parts_ = success.candidate.parts;
  extents_ = success.candidate.extents;
  smallest_ = {success.candidate.text,  success.candidate.ops, smallest_.opsAtFirst,
               success.symptom,         success.setup,         smallest_.trials,
               session_->mlirVersion(), session_->optTool(),   configWith({}).disabledPatterns};
  if (smallest_.symptom.verdict)
    smallest_.symptom.verdict->rewrite = symptom_.verdict->rewrite;
  return onShrunk();
}

Parts Reducer::partsOf(int tier) const {
  Parts parts = parts_;
  parts.removeIf([&](const ReductionCandidate::Part& part) { return part.tier != tier; });
  return parts;
}

std::optional<RunSetup> Reducer::setupFor(const ReductionCandidate& candidate,
                                          const QList<Shrink>& shrinks) const {
  if (!symptom_.verdict || setup_.inputs.given.isEmpty())
    return setup_;
  RunSetup setup = setup_;
  setup.inputs.given.clear();
  for (const ReductionCandidate::Argument& argument : candidate.arguments) {
    QList<GivenInput> values =
        argument.op == OpId::None ? setup_.inputs.given : QList<GivenInput>();
    for (const CapturedValue& value : values_)
      if (value.subject.op == argument.op && value.hasElements())
        values += {{}, value.tensor};
    if (argument.index >= values.size())
      return std::nullopt;
    GivenInput input = values[argument.index];
    for (const Shrink& shrink : shrinks)
      input.tensor = shrunk(input.tensor, shrink);
    setup.inputs.given += input;
  }
  return setup;
}

RunConfig Reducer::configWith(const QByteArray& text) const {
  RunConfig config = session_->config();
  config.source = text;
  config.loading.part = 0;
  // A preset chooses its passes to suit the module, and ids belong to one input.
  config.pipeline = {.passes = symptom_.plan.sliced(1)};
  config.enableSingleRewrites();
  return config;
}

} // namespace passlens
