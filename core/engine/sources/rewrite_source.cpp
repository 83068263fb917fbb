// The rewrites of one pass as steps. The passes before it run first, and then one run of the pass
// lists its rewrites. The IR after a rewrite is made when it is asked for, by a replay that stays
// paused there, ready for the next.

#include "core/engine/ir/diagnostics.h"
#include "core/engine/ir/elapsed.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/passes/planner.h"
#include "core/engine/sources/pass_source.h"
#include "core/engine/sources/recorded_values.h"
#include "core/recorder/mid_pass_clone.h"
#include "core/recorder/safe_printing.h"
#include "core/recorder/snapshots/hook_check.h"
#include "core/recorder/snapshots/replay.h"

#include <QCache>

namespace passlens {
namespace {

/// The most ops that the kept snapshots may hold, and that one request may clone ahead of need.
constexpr int mostOpsKept = 1'000'000;
constexpr int mostOpsAhead = 100'000;

/// Returns whether the replay's events `from` to `to` match those of the first run.
bool isSameSoFar(const RewriteLog& again, const RewriteLog& first, size_t from, size_t to) {
  const auto gistOf = [](const RewriteLog::Event& event) {
    return std::tuple(
        event.attempt.key(), event.op,
        llvm::map_to_vector(event.made, [](const auto& made) { return made.first.contentHash; }));
  };
  if (again.events().size() <= to)
    return false;
  for (size_t event = from; event <= to; ++event)
    if (gistOf(again.events()[event]) != gistOf(first.events()[event]))
      return false;
  return true;
}

class RewriteSteps final : public StepStore {
public:
  /// `passes` has run up to the step before the pass, and has kept its module.
  RewriteSteps(const SourceRequest& request, PassSource& passes);
  ~RewriteSteps() override {
    drop(std::move(replay_));
    drop(std::move(first_));
  }
  Q_DISABLE_COPY_MOVE(RewriteSteps)

  const RewriteList& list() const { return list_; }
  QList<Rewrite> tries() const { return triesIn(first_->log(), lineage_); }

  const Lineage& lineage() const override { return lineage_; }
  std::optional<Snapshot> snapshotOf(StepIndex step) const override;
  const StepChanges& changesOf(StepIndex step) const override { return changes_[step]; }

private:
  std::unique_ptr<Replay> startReplay(bool keepsTries) const;
  void drop(std::unique_ptr<Replay> replay) const;
  void takeEvents(RewriteLog& log);
  void takeEnd(Replay& first);
  Snapshot capture(Replay& replay, StepIndex step) const;

  const SourceRequest& request_;
  mlir::ModuleOp before_;
  Lineage& lineage_;
  int firstId_;
  RewriteList list_;
  /// Maps each rewrite to the index of its event in the log.
  std::vector<size_t> events_;
  mutable std::map<StepIndex, StepChanges> changes_;
  Snapshot start_;
  Snapshot end_;
  int opCount_;
  std::unique_ptr<Replay> first_;
  mutable std::unique_ptr<Replay> replay_;
  /// The step at which `replay_` is paused.
  mutable StepIndex replayed_;
  mutable QCache<int, Snapshot> snapshots_;
};

RewriteSteps::RewriteSteps(const SourceRequest& request, PassSource& passes)
    : request_(request), before_(passes.module()), lineage_(passes.recording().lineage()),
      firstId_(lineage_.count()),
      list_{.pass = passes.plan()[request.run.into->value], .caveat = toQString(checkHooks())},
      start_(passes.recording().latest()), opCount_(lineage_.countOps().total) {
  before_->getContext()->disableMultithreading();
  lineage_.stamp(before_);
  lineage_.restart();
  snapshots_.setMaxCost(std::clamp(mostOpsKept / opCount_, 4, 256));

  first_ = startReplay(true);
  QElapsedTimer timer;
  timer.start();
  first_->runTo();
  list_.end.milliseconds = elapsedMilliseconds(timer);
  list_.tallies = talliesOf(first_->log());
  takeEvents(first_->log());
  takeEnd(*first_);
}

std::unique_ptr<Replay> RewriteSteps::startReplay(bool keepsTries) const {
  return std::make_unique<Replay>(
      before_, lineage_,
      [pass = list_.pass](mlir::ModuleOp module) { return runOnThisThread(pass, module); },
      RewriteLog::Settings{
          firstId_, disablerOf(request_.config.disabledPatterns, *request_.run.into), keepsTries},
      request_.run.lastTry);
}

void RewriteSteps::drop(std::unique_ptr<Replay> replay) const {
  // A replay that is paused before a crash can neither go on nor be unwound, so it is leaked.
  if (request_.run.lastTry)
    std::ignore = replay.release();
}

void RewriteSteps::takeEvents(RewriteLog& log) {
  for (const auto& [index, event] : llvm::enumerate(log.events())) {
    const StepIndex step{static_cast<int>(events_.size()) + 1};
    for (const auto& [op, parent] : event.made)
      lineage_.addBorn(op.name, parent, op.priority,
                       event.isRolledBack ? StepIndex{INT_MAX} : step);
    if (event.isRolledBack)
      continue;
    events_.push_back(index);
    Rewrite& rewrite = list_.rewrites.emplaceBack(rewriteOf(event.attempt, event.op, lineage_));
    rewrite.index = step.value;
    rewrite.diagnostics = diagnosticsOf(event.diagnostics, lineage_, request_.config.fileName);
    addPartsOfTransform(rewrite, event);
    const bool isTransform = rewrite.kind == RewriteKind::Transform;
    if (!isTransform)
      rewrite.touched += event.op;
    for (const auto& [op, parent] : event.made) {
      rewrite.added += opNameOf(op.name);
      rewrite.made += op.id;
    }
    for (const RewriteLog::KnownOp& op : event.removed) {
      rewrite.removed += opNameOf(op.name);
      rewrite.touched += op.id;
      lineage_.markGone(op.id, step);
    }
    // The listener is also told of each user of a replaced value, which does not count as changed.
    for (const OpId op : event.changed) {
      if (isTransform || event.removed.empty() || op == event.op) {
        changes_[step].changed.insert(op);
        rewrite.touched += op;
      }
    }
  }
}

void RewriteSteps::takeEnd(Replay& first) {
  Step& end = list_.end;
  end.index = {static_cast<int>(events_.size()) + 1};
  if (request_.run.lastTry)
    return;
  end.status = first.hasSucceeded() ? StepStatus::Ok : StepStatus::Failed;
  end.hasIr = end.changed = true;
  end.diagnostics =
      diagnosticsOf(first.log().otherDiagnostics(), lineage_, request_.config.fileName);
  end.fingerprint = Fingerprinter().fingerprintOf(first.module());
  end_ = capture(first, end.index);
  end_.isValid &= first.hasSucceeded();
  lineage_.keepOnly(end_.module(), end.index);
}

Snapshot RewriteSteps::capture(Replay& replay, StepIndex step) const {
  auto copy = midPassCloneOf(replay.module(), replay.log(), [&](mlir::Operation* op) {
    const OpId id = lineage_.addBorn(op->getName(), Lineage::idOf(op), priorityOf(op), step);
    lineage_.markGone(id, step.next());
    return id;
  });
  mlir::OwningOpRef<mlir::ModuleOp> clone = mlir::cast<mlir::ModuleOp>(copy.release());
  const bool isValid = printsSafely(*clone);
  return {sharedModule(std::move(clone)), isValid, start_.externalResources};
}

std::optional<Snapshot> RewriteSteps::snapshotOf(StepIndex step) const {
  if (step.value < 0 || step > list_.end.index)
    return std::nullopt;
  if (step.value == 0 || step == list_.end.index)
    return step.value == 0 || !end_.owner ? start_ : end_;
  if (const Snapshot* kept = snapshots_.object(step.value))
    return *kept;
  // Earlier steps are captured too: a diff needs one, and a user who steps back will do so again.
  int behind = 1;
  if (!replay_ || replayed_ >= step) {
    behind = replay_ ? std::clamp(mostOpsAhead / opCount_, 1, 32) : 1;
    drop(std::exchange(replay_, startReplay(false)));
    replayed_ = {};
  }
  while (replayed_ < step) {
    const size_t firstEvent = replayed_.value > 0 ? events_[replayed_.value - 1] : 0;
    replayed_ = std::max(replayed_.next(), StepIndex{step.value - behind});
    replay_->runTo(events_[replayed_.value - 1]);
    if (!isSameSoFar(replay_->log(), first_->log(), firstEvent, events_[replayed_.value - 1])) {
      drop(std::move(replay_));
      return std::nullopt;
    }
    snapshots_.insert(replayed_.value, new Snapshot(capture(*replay_, replayed_)));
  }
  return *snapshots_.object(step.value);
}

class RewriteSource final : public StepSource {
public:
  RewriteSource(SourceRequest& request, Input& input)
      : request_(request), passes_(request, input) {}

  Result<> run() override {
    request_.announce({.kind = "rewrites", .entersPasses = false, .hasRewriteSteps = true});
    const auto isWhole = passes_.runUpTo(request_.run.into->previous(), /*keepsModule=*/true);
    if (!isWhole)
      return isWhole.error();
    if (!*isWhole || request_.run.into->value >= passes_.plan().size())
      return Error{"the steps before this pass did not come out the same again", Fault::Engine};
    request_.send(rewrites_.emplace(request_, passes_).list());
    return {};
  }

  const Recording& passes() const override { return passes_.passes(); }
  const StepStore& steps() const override { return *rewrites_; }
  StepIndex latestPassAt(StepIndex /*step*/) const override {
    return request_.run.into->previous();
  }
  QList<Finding> obstacles() const override { return passes_.obstacles(); }
  QList<Rewrite> tries() const override { return rewrites_->tries(); }

private:
  SourceRequest& request_;
  PassSource passes_;
  std::optional<RewriteSteps> rewrites_;
};

} // namespace

OpenedSource openRewrites(SourceRequest& request) {
  if (!request.run.into)
    return {};
  const auto input = request.parse();
  return input ? OpenedSource(std::make_unique<RewriteSource>(request, **input)) : input.error();
}

} // namespace passlens
