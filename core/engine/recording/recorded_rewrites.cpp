#include "core/engine/recording/recorded_rewrites.h"

#include "core/model/text/page.h"

namespace passlens {
namespace {

RewriteKind kindOf(const plrec::Attempt& attempt) {
  return std::clamp(attempt.kind, RewriteKind::Pattern, RewriteKind::Erase);
}

bool hasApplied(const plrec::Try& tried, const plrec::Rewrites& all) {
  return tried.event >= 0 && tried.event < std::ssize(all.events) &&
         !all.events[tried.event].isRolledBack;
}

QList<PatternTally> talliesOf(const RecordedPass& pass) {
  QList<PatternTally> tallies;
  for (const plrec::PassRun& run : pass.runs)
    for (const plrec::Tally& tally : run.tallies)
      tallies += {patternNameOf(tally.attempt), static_cast<int>(tally.tries),
                  static_cast<int>(tally.successes), static_cast<double>(tally.nanoseconds) / 1e6};
  return summedByName(tallies);
}

} // namespace

QString patternNameOf(const plrec::Attempt& attempt) {
  return patternNameOf(kindOf(attempt), stringOf(attempt.pattern), stringOf(attempt.opName));
}

Result<QList<Rewrite>> refusalsIn(const RecordedPass& pass, OpId op, const RecordedSteps& steps) {
  QList<Rewrite> refusals;
  for (const plrec::PassRun& run : pass.runs) {
    const auto stored = unpack<plrec::Rewrites>(run.rewrites);
    if (!stored)
      return stored.error();
    for (const plrec::Try& tried : stored->tries) {
      if (hasApplied(tried, *stored) || steps.idOf(tried.op) != op)
        continue;
      const Rewrite refusal{0,
                            kindOf(tried.attempt),
                            patternNameOf(tried.attempt),
                            stringOf(tried.attempt.opName),
                            steps.lineage().subjectOf(op),
                            stringOf(tried.reason).simplified()};
      if (!refusals.contains(refusal))
        refusals += refusal;
    }
  }
  return refusals;
}

OpId RecordedRewrites::idOf(const Run& run, OpId stored) const {
  const auto made = run.made.find(stored);
  return made == run.made.end() ? passes_.idOf(stored) : made->second;
}

Rewrite RecordedRewrites::rewriteOf(const Run& run, const plrec::Attempt& attempt, OpId op) const {
  return {.kind = kindOf(attempt),
          .pattern = patternNameOf(attempt),
          .opName = stringOf(attempt.opName),
          .subject = lineage_.subjectOf(idOf(run, op))};
}

void RecordedRewrites::takeEvents(size_t index, RewriteList& list) {
  Run& run = runs_[index];
  for (const auto& [number, event] : llvm::enumerate(run.rewrites.events)) {
    const StepIndex step{event.isRolledBack ? INT_MAX : static_cast<int>(events_.size()) + 1};
    Rewrite rewrite = rewriteOf(run, event.attempt, event.op);
    rewrite.index = step.value;
    rewrite.touched += rewrite.subject.op;
    for (const plrec::NamedOp& op : event.made) {
      const OpId id =
          lineage_.addBorn(passes_.opNamed(op.name), idOf(run, op.parent), op.priority, step);
      rewrite.made += run.made[op.id] = id;
      rewrite.added += stringOf(op.name);
    }
    if (event.isRolledBack)
      continue;
    for (const plrec::NamedOp& op : event.removed) {
      rewrite.removed += stringOf(op.name);
      rewrite.touched += idOf(run, op.id);
      if (rewrite.touched.last() != OpId::None)
        lineage_.markGone(rewrite.touched.last(), step);
    }
    // Each user of a replaced value is reported too, which does not count as changed.
    for (const OpId op : event.changed)
      if (event.removed.empty() || op == event.op)
        changes_[step].changed.insert((rewrite.touched += idOf(run, op)).last());
    events_.emplace_back(index, number);
    list.rewrites += rewrite;
  }
  run.overAt = {static_cast<int>(events_.size()) + 1};
}

void RecordedRewrites::takeTries(const Run& run, int firstIndex, bool hasOutcomes) {
  for (const plrec::Try& tried : run.rewrites.tries) {
    Rewrite& rewrite = tries_.emplaceBack(rewriteOf(run, tried.attempt, tried.op));
    rewrite.reason =
        hasOutcomes ? stringOf(tried.reason).simplified() : "its outcome is not recorded";
    rewrite.index = hasApplied(tried, run.rewrites) ? firstIndex++ : 0;
  }
}

Result<RewriteList> RecordedRewrites::list(bool hasOutcomes) {
  const std::optional<Snapshot> start = passes_.snapshotOf(step_.previous());
  if (!start)
    return Error{"the step before this pass has no IR", Fault::Ir};
  start_ = *start;
  lineage_.restart();
  RewriteList list{.pass = pass_.pass,
                   .tallies = hasOutcomes ? talliesOf(pass_) : QList<PatternTally>()};
  for (const plrec::PassRun& run : pass_.runs) {
    auto stored = unpack<plrec::Rewrites>(run.rewrites);
    if (!stored)
      return stored.error();
    runs_.push_back({std::move(*stored)});
    const int firstIndex = static_cast<int>(events_.size()) + 1;
    takeEvents(runs_.size() - 1, list);
    takeTries(runs_.back(), firstIndex, hasOutcomes);
  }
  list.end.index = {static_cast<int>(events_.size()) + 1};
  const Result<Snapshot> end = compose(list.end.index, runs_.size(), pass_.restated);
  if (!end)
    return end.error();
  end_ = *end;
  lineage_.keepOnly(end_.module(), list.end.index);
  list.end.hasIr = list.end.changed = true;
  list.end.fingerprint = TextIr(end_.transcript->text).fingerprint();
  if (std::ranges::any_of(pass_.runs, &plrec::PassRun::hasFailed))
    list.end.status = StepStatus::Failed;
  if (std::ranges::any_of(pass_.runs, &plrec::PassRun::lacksRewrites))
    list.caveat =
        "This pass ran other passes on other threads, and their rewrites are not recorded.";
  return list;
}

Result<Snapshot> RecordedRewrites::compose(StepIndex step, size_t run,
                                           const plrec::Blob& partial) const {
  Result<RecordedIr> ir = passes_.irOf(step_.previous());
  std::vector<plrec::Blob> blobs;
  for (size_t index = 0; index < run && ir; ++index) {
    if (pass_.runs[index].after.size == 0)
      continue;
    blobs.push_back(pass_.runs[index].after);
    RecordedIr after;
    // The end of the pass comes first, and gives each op that a run has left its id.
    if (end_.owner || !after.replace({&blobs.back(), 1}))
      continue;
    for (const RecordedIr::Op& placed : after.ops()) {
      const plrec::Op& op = *placed.stored;
      const Run& maker = runs_[index];
      left_[OpId{op.id}] =
          passes_.idOf(OpId{op.id}) != OpId::None ? passes_.idOf(OpId{op.id})
          : maker.made.contains(op.madeAs)
              ? maker.made.at(op.madeAs)
              : lineage_.addBorn(passes_.opNamed(op.name),
                                 op.parents.empty() ? OpId::None : passes_.idOf(op.parents[0]),
                                 op.priority, maker.overAt);
    }
  }
  Result<> replaced = ir ? ir->replace(blobs) : ir.error();
  if (replaced && partial.size > 0)
    replaced = run < runs_.size() ? ir->replaceByPlace(partial, pass_.runs[run].op)
                                  : ir->replace({&partial, 1});
  if (!replaced)
    return replaced.error();
  return passes_.snapshotOf(*ir, [&](const plrec::Op& op) {
    const auto known = [&](OpId stored) {
      return left_.contains(stored) ? left_.at(stored)
             : run < runs_.size()   ? idOf(runs_[run], stored)
                                    : passes_.idOf(stored);
    };
    if (known(OpId{op.id}) != OpId::None)
      return known(OpId{op.id});
    const OpId id =
        lineage_.addBorn(passes_.opNamed(op.name),
                         op.parents.empty() ? OpId::None : known(op.parents[0]), op.priority, step);
    lineage_.markGone(id, step.next());
    return id;
  });
}

Result<> RecordedRewrites::fetchAround(StepIndex step) const {
  // A run of the compiler takes long, and a user who steps will want the neighbours too.
  const auto [run, event] = events_[step.value - 1];
  const size_t reach = std::clamp<size_t>(2'000'000 / (pass_.runs[run].after.size + 1), 1, 32);
  const Result<RecordedPass> again =
      rerun_(QString("%1 %2 %3 %4")
                 .arg(event - std::min(event, reach))
                 .arg(event + reach)
                 .arg(stringOf(pass_.runs[run].instance), stringOf(pass_.runs[run].order)));
  if (!again)
    return again.error();
  const Error differs{"the compiler did something else when it was run again: it, or a file that "
                      "it reads, has changed",
                      Fault::Engine};
  const auto rewrites = again->runs.size() == runs_.size()
                            ? unpack<plrec::Rewrites>(again->runs[run].rewrites)
                            : differs;
  const auto gistOf = [](const plrec::Event& one) {
    return std::tuple(one.attempt.pattern, one.attempt.opName, one.made.size());
  };
  if (!rewrites ||
      !std::ranges::equal(rewrites->events, runs_[run].rewrites.events, {}, gistOf, gistOf))
    return differs;
  for (StepIndex other{1}; other.value <= std::ssize(events_); other = other.next())
    if (const auto [itsRun, itsEvent] = events_[other.value - 1];
        itsRun == run && rewrites->events[itsEvent].after.size > 0)
      fetched_[other] = {rewrites->events[itsEvent].after, rewrites->bytes};
  return fetched_.contains(step) ? Result<>() : differs;
}

std::optional<Snapshot> RecordedRewrites::snapshotOf(StepIndex step) const {
  obstacle_.reset();
  if (step.value < 0 || step.value > std::ssize(events_) + 1)
    return std::nullopt;
  if (step.value == 0 || step.value > std::ssize(events_))
    return step.value == 0 ? start_ : end_;
  if (!snapshots_.contains(step.value)) {
    const Result<> fetched = fetched_.contains(step) ? Result<>() : fetchAround(step);
    const Result<Snapshot> made =
        fetched ? compose(step, events_[step.value - 1].first, fetched_[step].first)
                : fetched.error();
    if (!made) {
      obstacle_ = made.error();
      return std::nullopt;
    }
    snapshots_.insert(step.value, new Snapshot(*made));
  }
  return *snapshots_.object(step.value);
}

} // namespace passlens
