#include "core/engine/recording/recorded_steps.h"

#include "core/engine/recording/recorded_rewrites.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"
#include "core/os/system.h"

namespace passlens {

std::vector<plrec::Blob> RecordedSteps::blobsOf(StepIndex step) const {
  if (step.value == 0)
    return {compilation_.start.input};
  const RecordedPass& pass = compilation_.passes[step.value - 1];
  std::vector<plrec::Blob> blobs;
  for (const plrec::PassRun& run : pass.runs)
    if (run.after.size > 0)
      blobs.push_back(run.after);
  return blobs;
}

OpId RecordedSteps::idOf(OpId stored) const {
  const std::scoped_lock lock(mutex_);
  const auto found = ids_.find(static_cast<int>(stored));
  return found == ids_.end() ? OpId::None : found->second;
}

void RecordedSteps::trace(Step& step) {
  const std::scoped_lock lock(mutex_);
  std::vector<OpId> living;
  std::unordered_map<std::string_view, int> counts;
  const std::vector<std::string_view> lines =
      step.index.value == 0 ? splitLines(viewOf(latest_.text())) : std::vector<std::string_view>();
  std::vector<Position> placesAround;
  step.traced = 0;
  for (const RecordedIr::Op& op : latest_.ops()) {
    // An op of the input that is not printed has the place of the op around it.
    placesAround.resize(op.depth);
    placesAround.push_back(
        op.line > 0 && op.line <= std::ssize(lines)
            ? Position{op.line, static_cast<int>(lines[op.line - 1].find_first_not_of(' ')) + 1}
        : placesAround.empty() ? Position()
                               : placesAround.back());
    const auto [known, isNew] = ids_.try_emplace(op.stored->id, OpId::None);
    if (isNew) {
      OpLifetime life{.name = opNamed(op.stored->name),
                      .source = placesAround.back(),
                      .bornIn = step.index,
                      .priority = op.stored->priority};
      for (const OpId parent : op.stored->parents)
        if (const auto found = ids_.find(static_cast<int>(parent));
            found != ids_.end() && found != known)
          life.parents.push_back(found->second);
      added_.back().losesTrack |= life.parents.empty() && !op.stored->operands.empty();
      known->second = lineage_.addOp(std::move(life));
    }
    living.push_back(known->second);
    ++counts[op.stored->name];
    step.traced += lineage_.isTraced(known->second) ? 1 : 0;
  }
  std::ranges::sort(living);
  std::vector<OpId> gone;
  std::ranges::set_difference(std::exchange(living_, living), living, std::back_inserter(gone));
  for (const OpId op : gone)
    lineage_.markGone(op, step.index);
  step.ops = static_cast<int>(living.size());
  step.opCounts.clear();
  for (const auto& [name, count] : counts)
    step.opCounts += {stringOf(name), count};
  std::ranges::sort(step.opCounts, {}, &OpCount::name);
}

void RecordedSteps::describeRuns(Step& step, const RecordedPass& pass) const {
  for (const plrec::PassRun& run : pass.runs) {
    step.milliseconds += static_cast<double>(run.nanoseconds) / 1e6;
    if (run.hasFailed)
      step.status = StepStatus::Failed;
    for (const plrec::Message& message : run.messages) {
      const OpId origin = idOf(message.op);
      const QString text = stringOf(message.text);
      step.diagnostics += {std::clamp(message.severity, Severity::Error, Severity::Note),
                           {lineage_.derivedOp(origin, nullptr, opNamedIn(text).toStdString()),
                            lineage_.subjectOf(origin).source},
                           text};
    }
    for (const plrec::Tally& tally : run.tallies)
      if (tally.successes > 0)
        step.patterns += patternNameOf(tally.attempt);
  }
  step.patterns.removeDuplicates();
  step.patterns.sort();
  if (pass.mayBePartial)
    step.doubts.ir = "the compiler ended before this pass had run on every op";
  else if (!latest_.isInOnePiece() && latest_.text().contains("distinct["))
    step.doubts.ir = "the ops of this step were printed one by one, so the numbers in distinct[…] "
                     "hold only within each";
}

void RecordedSteps::describeDeath(Step& step, const RecordedPass& pass) const {
  const plrec::Work& first = pass.unfinished[0];
  const int signal = first.signal != 0 ? first.signal : file_.ending.signal;
  const auto placeOf = [&](const plrec::Work& work) {
    QString scope = work.scope.empty() ? "" : " on @" + stringOf(work.scope);
    if (work.attempt.opName.empty())
      return scope;
    const int line = lineage_.subjectOf(idOf(work.op)).source.line;
    return scope + (work.isUnderWay ? ", in " : "; its latest try was ") +
           patternNameOf(work.attempt) +
           (line > 0
                ? QString(", on the %1 of line %2").arg(stringOf(work.attempt.opName)).arg(line)
                : ", on a " + stringOf(work.attempt.opName));
  };
  step.status = StepStatus::Crashed;
  step.cause = (first.signal != 0
                    ? stringOf(first.name) + " crashed with " + os::nameOfSignal(signal)
                    : "the compiler " +
                          (signal != 0 ? "was killed by " + os::nameOfSignal(signal) : "ended") +
                          " during " + stringOf(first.name)) +
               placeOf(first);
  for (const plrec::Work& other : llvm::drop_begin(pass.unfinished))
    step.cause += ". Another thread was in " + stringOf(other.name) + placeOf(other);
  if (!first.attempt.opName.empty() && pass.unfinished.size() == 1)
    step.work = {patternNameOf(first.attempt), stringOf(first.attempt.opName),
                 lineage_.subjectOf(idOf(first.op)), first.isUnderWay};
  if (!first.lastError.empty())
    step.diagnostics += {Severity::Error, {}, stringOf(first.lastError)};
}

Step RecordedSteps::addStep() {
  Step step{.index = latestStep_ ? latestStep_->index.next() : StepIndex()};
  const RecordedPass* pass = latestStep_ ? &compilation_.passes[step.index.value - 1] : nullptr;
  if (pass && !pass->unfinished.empty()) {
    describeDeath(step, *pass);
    return step;
  }
  const std::vector<plrec::Blob> blobs = blobsOf(step.index);
  const bool isRestated = pass && pass->restated.size > 0;
  Result<> replaced = latest_.replace(blobs);
  // The pieces are still needed, since only they tell where the new ops came from.
  if (replaced && (!blobs.empty() || isRestated)) {
    std::unique_lock lock(mutex_);
    added_.push_back(
        {step.index, !pass || isRestated || (latest_.isInOnePiece() && pass->pass.nesting.isEmpty())
                         ? step.index
                         : added_.back().whole});
    lock.unlock();
    trace(step);
    replaced = isRestated ? latest_.replace({&pass->restated, 1}) : replaced;
    const TextIr text(latest_.text());
    step.fingerprint = text.fingerprint();
    step.hasElidedConstants = text.hasElidedConstants();
    step.changed = latestStep_ && !blobs.empty() && step.fingerprint != latestStep_->fingerprint;
  } else if (replaced) {
    step = {.index = step.index,
            .ops = latestStep_->ops,
            .traced = latestStep_->traced,
            .opCounts = latestStep_->opCounts,
            .sharesListing = true,
            .fingerprint = latestStep_->fingerprint,
            .hasElidedConstants = latestStep_->hasElidedConstants};
    const std::scoped_lock lock(mutex_);
    added_.push_back({added_.back().first, added_.back().whole});
  }
  if (!replaced)
    return {.index = step.index,
            .status = StepStatus::Failed,
            .diagnostics = {{Severity::Error, {}, replaced.error().message}}};
  step.hasIr = true;
  if (pass)
    describeRuns(step, *pass);
  else
    impliedModule_ = lineage_.addOp({.name = opNamed("builtin.module")});
  if (!pass && !file_.damage.isEmpty())
    step.diagnostics += {Severity::Warning, {}, file_.damage + ", so later passes are missing"};
  return *(latestStep_ = step);
}

Result<RecordedIr> RecordedSteps::irOf(StepIndex step) const {
  std::unique_lock lock(mutex_);
  if (step.value < 0 || step.value >= std::ssize(added_))
    return Error{"the step has no IR", Fault::Ir};
  const StepIndex whole = added_[step.value].whole;
  lock.unlock();
  RecordedIr ir;
  for (StepIndex next = whole; next <= step; next = next.next()) {
    const plrec::Blob restated =
        next.value > 0 ? compilation_.passes[next.value - 1].restated : plrec::Blob();
    if (const Result<> replaced =
            ir.replace(restated.size > 0 ? std::vector{restated} : blobsOf(next));
        !replaced)
      return replaced.error();
  }
  return ir;
}

Snapshot RecordedSteps::snapshotOf(const RecordedIr& ir,
                                   const std::function<OpId(const plrec::Op&)>& idOf) const {
  Transcribed made = ir.transcribe(*context_);
  stampAs(*made.module, impliedModule_);
  for (const auto [op, recorded] : llvm::zip_equal(made.ops, ir.ops())) {
    // Only a damaged file has an op that no step has brought.
    const OpId id = idOf(*recorded.stored);
    stampAs(op, id == OpId::None ? impliedModule_ : id);
  }
  return {.owner = sharedModule(std::move(made.module)),
          .isValid = false,
          .transcript = made.transcript};
}

std::optional<Snapshot> RecordedSteps::snapshotOf(StepIndex step) const {
  std::unique_lock lock(mutex_);
  if (step.value < 0 || step.value >= std::ssize(added_))
    return std::nullopt;
  step = added_[step.value].first;
  lock.unlock();
  if (!snapshots_.contains(step.value)) {
    const Result<RecordedIr> ir = irOf(step);
    if (!ir)
      return std::nullopt;
    snapshots_.insert(step.value, new Snapshot(snapshotOf(*ir, [this](const plrec::Op& op) {
                        return idOf(OpId{op.id});
                      })));
  }
  return *snapshots_.object(step.value);
}

const StepChanges& RecordedSteps::changesOf(StepIndex step) const {
  const auto [changes, isNew] = changes_.try_emplace(step);
  std::unique_lock lock(mutex_);
  const Added added = step.value < std::ssize(added_) ? added_[step.value] : Added();
  lock.unlock();
  if (isNew && step.value > 0 && added.first == step) {
    const std::optional<Snapshot> before = snapshotOf(step.previous());
    if (const std::optional<Snapshot> after = snapshotOf(step); before && after)
      changes->second = changesBetween(before->module(), after->module());
    changes->second.losesTrack = added.losesTrack;
  }
  return changes->second;
}

} // namespace passlens
