#include "core/engine/sources/text_steps.h"

#include "core/engine/sources/op_matching.h"
#include "core/model/text/page.h"

namespace passlens {
namespace {

bool lacksModule(const Sketch& sketch) {
  return std::ranges::count(sketch.ops, -1, &Sketch::Op::block) != 1 ||
         fullOpName(sketch.ops[0].name) != "builtin.module";
}

} // namespace

std::vector<OpId> TextSteps::idsOf(const Excerpt& text, const Sketch& sketch) const {
  const std::scoped_lock lock(mutex_);
  std::vector<OpId> ids;
  ids.reserve(sketch.ops.size());
  for (const Sketch::Op& op : sketch.ops) {
    const size_t line = text.placeInLog(op.position).line;
    ids.push_back(line < idsByLine_.size() ? idsByLine_[line] : OpId::None);
  }
  return ids;
}

void TextSteps::stamp(const Transcribed& made, const std::vector<OpId>& ids) const {
  stampAs(*made.module, impliedModule_);
  // In damaged text, a part may read as other ops than the whole does.
  for (const auto [op, id] : llvm::zip_equal(made.ops, ids))
    stampAs(op, id == OpId::None ? impliedModule_ : id);
}

StepChanges TextSteps::trace(Version& before, Version& after, const Change& change,
                             StepIndex step) {
  after.made = transcribe(*context_, after.ir);
  const std::vector<OpOrigin> origins = matchOps(before.ir, after.ir);
  bool losesTrack = false;
  for (size_t index = 0; index < origins.size(); ++index) {
    const OpOrigin& origin = origins[index];
    if (after.ids[index] == OpId::None && origin.same >= 0)
      after.ids[index] = before.ids[origin.same];
    if (after.ids[index] != OpId::None)
      continue;
    mlir::Operation* op = after.made.ops[index];
    OpLifetime life{.name = op->getName(), .bornIn = step, .priority = priorityOf(op)};
    for (const int parent : origin.parents)
      if (before.ids[parent] != OpId::None)
        life.parents.push_back(before.ids[parent]);
    life.source = change.placeOf ? change.placeOf(after.ir.sketch, index)
                                 : change.after.placeInLog(after.ir.sketch.ops[index].position);
    losesTrack |= !origin.isByLocation && op->getNumOperands() > 0;
    after.ids[index] = lineage_.addOp(std::move(life));
  }
  stamp(after.made, after.ids);
  if (!before.made.module) {
    before.made = transcribe(*context_, before.ir);
    stamp(before.made, before.ids);
  }
  StepChanges changes = changesBetween(*before.made.module, *after.made.module);
  changes.losesTrack = losesTrack;
  return changes;
}

void TextSteps::retire(const Version& before, const Version& after, Change::Extent extent,
                       StepIndex step) {
  std::vector<OpId> gone = before.ids;
  if (extent == Change::Extent::Whole)
    std::ranges::copy(std::exchange(looseOps_, {}), std::back_inserter(gone));
  const std::unordered_set<OpId> kept(after.ids.begin(), after.ids.end());
  for (const OpId op : gone)
    if (op != OpId::None && !kept.contains(op) && lineage_.lifetimeOf(op).goneIn > step)
      lineage_.markGone(op, step);
  if (extent == Change::Extent::Loose)
    std::ranges::copy(after.ids, std::back_inserter(looseOps_));
}

void TextSteps::addTo(Tally& tally, const Version& version, int sign) const {
  for (const auto [op, id] : llvm::zip_equal(version.ir.sketch.ops, version.ids)) {
    const auto kind = tally.byName.try_emplace(fullOpName(op.name)).first;
    kind->second += sign;
    if (kind->second == 0)
      tally.byName.erase(kind);
    tally.traced += id != OpId::None && lineage_.isTraced(id) ? sign : 0;
  }
}

void TextSteps::setCounts(Step& step, const Tally& tally, bool needsModule) {
  std::map<std::string, int> counts = tally.byName;
  if (needsModule)
    ++counts["builtin.module"];
  step.traced = tally.traced + (needsModule ? 1 : 0);
  for (const auto& [name, count] : counts) {
    step.opCounts += {QString::fromStdString(name), count};
    step.ops += count;
  }
}

void TextSteps::record(Step& step, const Change& change) {
  using Extent = Change::Extent;
  if (step.index.value == 0)
    impliedModule_ =
        lineage_.addOp({.name = mlir::OperationName("builtin.module", context_.get())});
  const auto versionOf = [&](const Excerpt& text) {
    const auto version = std::make_shared<Version>(text);
    version->ids = idsOf(text, version->ir.sketch);
    return version;
  };
  const bool followsOn = latest_ && latest_->ir.plain.printed() == change.before.text &&
                         latest_->ids == idsOf(change.before, latest_->ir.sketch);
  const std::shared_ptr<Version> before = followsOn ? latest_ : versionOf(change.before);
  const bool isRepeat = change.before.text == change.after.text;
  const std::shared_ptr<Version> after = isRepeat ? before : versionOf(change.after);
  const bool isKnown = !llvm::is_contained(before->ids, OpId::None);

  step.changed = step.index.value > 0 && !isRepeat && !before->ir.isSameAs(after->ir);
  StepChanges changes;
  if (step.changed || step.index.value == 0 || !isKnown)
    changes = trace(*before, *after, change, step.index);
  else
    after->ids = before->ids;
  if (!isRepeat || !isKnown || !looseOps_.empty())
    retire(*before, *after, change.extent, step.index);

  if (change.extent == Extent::Whole && (!isRepeat || step.index.value == 0)) {
    addTo(module_ = {}, *after, 1);
    moduleIsImplied_ = lacksModule(after->ir.sketch);
  } else if (change.extent == Extent::Inner && step.changed) {
    addTo(module_, *before, -1);
    addTo(module_, *after, 1);
  }
  Tally alone;
  if (step.doubts.isAlone)
    addTo(alone, *after, 1);
  setCounts(step, step.doubts.isAlone ? alone : module_,
            step.doubts.isAlone ? lacksModule(after->ir.sketch) : moduleIsImplied_);
  step.hasIr = true;
  if (step.base)
    step.growth = static_cast<int>(std::ssize(after->ids) - std::ssize(before->ids));
  step.fingerprint = change.scope.isEmpty()
                         ? after->ir.fingerprint()
                         : TextIr(after->ir.textOfScope(change.scope)).fingerprint();
  step.hasElidedConstants = after->ir.hasElidedConstants();
  step.sharesListing = step.index.value > 0 && isRepeat && !step.doubts.isAlone && !latestWasAlone_;
  latestWasAlone_ = step.doubts.isAlone;
  latest_ = after;

  const std::scoped_lock lock(mutex_);
  for (const auto [op, id] : llvm::zip_equal(after->ir.sketch.ops, after->ids)) {
    const size_t line = change.after.placeInLog(op.position).line;
    idsByLine_.resize(std::max(idsByLine_.size(), line + 1), OpId::None);
    idsByLine_[line] = id;
  }
  steps_.push_back({std::move(changes), step.sharesListing ? steps_.back().first : step.index});
}

std::optional<Snapshot> TextSteps::snapshotOf(StepIndex step) const {
  constexpr size_t mostKept = 4;
  std::unique_lock lock(mutex_);
  if (step.value < 0 || step.value >= std::ssize(steps_))
    return std::nullopt;
  step = steps_[step.value].first;
  lock.unlock();
  for (const auto& [known, snapshot] : recent_)
    if (known == step)
      return snapshot;
  const Excerpt text = textOf_(step);
  const TextIr ir = text.read();
  Transcribed made = transcribe(*context_, ir);
  stamp(made, idsOf(text, ir.sketch));
  if (recent_.size() == mostKept)
    recent_.pop_front();
  return recent_
      .emplace_back(step, Snapshot{.owner = sharedModule(std::move(made.module)),
                                   .isValid = false,
                                   .transcript = made.transcript})
      .second;
}

const StepChanges& TextSteps::changesOf(StepIndex step) const {
  const std::scoped_lock lock(mutex_);
  return steps_[step.value].changes;
}

} // namespace passlens
