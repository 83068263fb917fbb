#include "core/engine/watch/inside.h"

#include "core/engine/elapsed.h"
#include "core/engine/qt_strings.h"
#include "core/engine/record/fingerprint.h"
#include "core/engine/watch/half_way.h"
#include "core/engine/watch/hooks.h"

#include <mlir/IR/Verifier.h>

namespace passlens {
namespace {

/// In ops: what the kept snapshots may hold, and what one request may clone ahead of need.
constexpr int mostOpsKept = 1'000'000;
constexpr int mostOpsAhead = 100'000;

Rewrite rewriteOf(const Attempt& attempt, OpId op, const Lineage& lineage) {
  return {.kind = attempt.kind,
          .pattern = attempt.patternName(),
          .opName = opNameOf(*attempt.opName),
          .subject = {op, lineage.knows(op) ? lineage.subjectOf(op).source : Position()}};
}

/// Whether a replay has so far done what the first run did.
bool isSameSoFar(const RewriteLog& again, const RewriteLog& first, size_t from, size_t to) {
  const auto gistOf = [](const RewriteLog::Event& event) {
    return std::tuple(
        event.attempt.patternName(), event.op,
        llvm::map_to_vector(event.made, [](const auto& made) { return made.first.contentHash; }));
  };
  if (again.events().size() <= to)
    return false;
  for (size_t event = from; event <= to; ++event)
    if (gistOf(again.events()[event]) != gistOf(first.events()[event]))
      return false;
  return true;
}

} // namespace

QList<Rewrite> triesIn(const RewriteLog& log, const Lineage& lineage, OpId only) {
  QList<Rewrite> tries;
  for (int applied = 0; const RewriteLog::Try& tried : log.tries()) {
    if (only != OpId::None && tried.op != only)
      continue;
    tries += rewriteOf(tried.attempt, tried.op, lineage);
    tries.last().reason = tried.reason;
    tries.last().index = tried.event && !log.events()[*tried.event].isRolledBack ? ++applied : 0;
  }
  return tries;
}

Inside::Inside(mlir::ModuleOp before, Setup setup, Recording& recording)
    : before_(before), setup_(std::move(setup)), lineage_(recording.lineage()),
      firstId_(lineage_.count()), list_{.pass = setup_.pass, .caveat = checkHooks()},
      start_(recording.latest()) {
  lineage_.restart();
  before->walk([&](mlir::Operation*) { ++opCount_; });
  snapshots_.setMaxCost(std::clamp(mostOpsKept / opCount_, 4, 256));
  first_ = startReplay(true);
  beginPassWork(lineage_);
  QElapsedTimer timer;
  timer.start();
  first_->runTo();
  list_.end.milliseconds = elapsedMilliseconds(timer);
  endPassWork();
  list_.tallies = first_->log().tallies();
  auto changes = takeEvents(first_->log());
  takeEnd(*first_);
  recording.enterPass([this](StepIndex step) { return snapshotOf(step); }, std::move(changes),
                      list_.end.index);
}

Inside::~Inside() {
  drop(std::move(replay_));
  drop(std::move(first_));
}

QList<Rewrite> Inside::tries() const {
  return triesIn(first_->log(), lineage_);
}

std::unique_ptr<Replay> Inside::startReplay(bool keepsTries) const {
  return std::make_unique<Replay>(before_, lineage_, setup_.pass,
                                  RewriteLog::Settings{firstId_, setup_.omissions, keepsTries},
                                  setup_.lastTry);
}

void Inside::drop(std::unique_ptr<Replay> replay) const {
  // It can neither go on nor be unwound.
  if (setup_.lastTry)
    std::ignore = replay.release();
}

std::map<StepIndex, StepChanges> Inside::takeEvents(RewriteLog& log) {
  std::map<StepIndex, StepChanges> changes;
  for (const auto& [index, event] : llvm::enumerate(log.events())) {
    const StepIndex step{static_cast<int>(events_.size()) + 1};
    for (const auto& [op, parent] : event.made)
      lineage_.addBorn(op.name, parent, op.standing,
                       event.isRolledBack ? StepIndex{INT_MAX} : step);
    if (event.isRolledBack)
      continue;
    events_.push_back(index);
    Rewrite& rewrite = list_.rewrites.emplaceBack(rewriteOf(event.attempt, event.op, lineage_));
    rewrite.index = step.value;
    rewrite.diagnostics = diagnosticsOf(event.diagnostics, lineage_, setup_.fileName);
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
    // A listener also hears of each user of a value that is replaced, which is no change to it.
    for (const OpId op : event.changed) {
      if (event.removed.empty() || op == event.op) {
        changes[step].changed.insert(op);
        rewrite.touched += op;
      }
    }
  }
  return changes;
}

void Inside::takeEnd(Replay& first) {
  Step& end = list_.end;
  end.index = {static_cast<int>(events_.size()) + 1};
  if (setup_.lastTry)
    return;
  end.status = first.hasSucceeded() ? StepStatus::Ok : StepStatus::Failed;
  end.hasIr = end.changed = true;
  end.diagnostics = diagnosticsOf(first.log().otherDiagnostics(), lineage_, setup_.fileName);
  end.fingerprint = Fingerprinter().fingerprintOf(first.module());
  end_ = capture(first, end.index);
  end_.isValid &= first.hasSucceeded();
  lineage_.keepOnly(end_.module(), end.index);
}

Snapshot Inside::capture(Replay& replay, StepIndex step) {
  auto clone = halfWayCloneOf(replay.module(), replay.log(), [&](mlir::Operation* op) {
    const OpId id = lineage_.addBorn(op->getName(), Lineage::idOf(op), standingOf(op), step);
    lineage_.markGone(id, step.next());
    return id;
  });
  DiagnosticLog log;
  std::ignore = mlir::verify(*clone);
  // A function or loop is converted before its terminator, which prints well all the same.
  const bool isValid = llvm::all_of(log.takeErrors(), [](const DiagnosticLog::Entry& error) {
    return error.message.contains("expects parent op");
  });
  return {sharedModule(std::move(clone)), isValid, start_.externalResources};
}

std::optional<Snapshot> Inside::snapshotOf(StepIndex step) {
  if (step.value == 0 || step == list_.end.index)
    return step.value == 0 || !end_.owner ? start_ : end_;
  if (const Snapshot* kept = snapshots_.object(step.value))
    return *kept;
  // A diff wants the step before too, and one who steps back will step back again.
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

} // namespace passlens
