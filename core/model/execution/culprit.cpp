#include "core/model/execution/culprit.h"

#include <unordered_map>
#include <unordered_set>

namespace passlens {
namespace {

/// Compares what each op did before a pass with what it and its copies do afterwards.
class TraceDifference {
public:
  explicit TraceDifference(const Sweeps& sweeps) : sweeps_(sweeps) {
    for (const OpTrace& op : sweeps.before.trace)
      before_[op.subject.op] = &op;
    const OpFinder ops(sweeps.listing);
    for (const OpTrace& op : sweeps.after.trace) {
      hashesAfter_.insert(op.operands.begin(), op.operands.end());
      hashesAfter_.insert(op.results.begin(), op.results.end());
      const ListedOp* listed = ops.find(op.subject.op);
      for (const OpId id : (listed ? listed->ancestors : QList<OpId>()) + QList{op.subject.op}) {
        if (const OpTrace* origin = earlier(id); origin && isCopy(op, *origin))
          addCopy(id, op);
        else if (origin)
          replaced_.insert(id);
      }
    }
  }

  /// Returns the first op whose behaviour has changed without a cause before it, or null.
  const OpTrace* culprit() {
    for (const OpTrace& op : sweeps_.before.trace) {
      const auto later = after_.find(op.subject.op);
      if (later == after_.end() || op.kind == Kind::Nests || op.isInexact)
        continue;
      const OpTrace* cause = op.runs == later->second.runs ? causeOfValues(op, later->second)
                                                           : causeOfRuns(op, later->second);
      if (cause)
        return cause;
    }
    return onlyDroppedWrite();
  }

private:
  using Kind = OpTrace::Kind;

  static bool isCopy(const OpTrace& op, const OpTrace& origin) {
    return op.opName == origin.opName && op.operands.size() == origin.operands.size() &&
           op.results.size() == origin.results.size();
  }

  void addCopy(OpId id, const OpTrace& op) {
    const auto [entry, isFirst] = after_.try_emplace(id, op);
    if (isFirst)
      return;
    OpTrace& sum = entry->second;
    sum.runs += op.runs;
    std::ranges::transform(sum.operands, op.operands, sum.operands.begin(), std::plus());
    std::ranges::transform(sum.results, op.results, sum.results.begin(), std::plus());
  }

  const OpTrace* earlier(OpId id) const {
    const auto found = before_.find(id);
    return found == before_.end() ? nullptr : found->second;
  }

  const OpTrace* causeOfRuns(const OpTrace& op, const OpTrace& later) const {
    // An op without effects may be moved to where it runs more or less often.
    if (op.kind == Kind::Constant || !changed_.empty())
      return nullptr;
    if (op.parent != later.parent)
      return op.kind == Kind::Writes && op.runs == 0 ? &op : nullptr;
    // The fault is that of the outermost loop or branch that still runs as often as it did.
    for (const OpTrace* parent = earlier(op.parent); parent; parent = earlier(parent->parent))
      if (const auto copy = after_.find(parent->subject.op);
          copy != after_.end() && copy->second.runs == parent->runs)
        return parent;
    return nullptr;
  }

  const OpTrace* causeOfValues(const OpTrace& op, const OpTrace& later) {
    if (op.results.isEmpty() ? op.operands == later.operands : op.results == later.results)
      return nullptr;
    const bool isFirstChange = changed_.empty();
    changed_.insert(op.subject.op);
    // With the same operands, in any order, the op itself has been changed, or else memory.
    if (std::ranges::is_permutation(op.operands, later.operands))
      return op.kind == Kind::Pure || op.kind == Kind::Constant || op.operands != later.operands
                 ? &op
                 : nullptr;
    for (qsizetype index = 0; index < op.operands.size(); ++index) {
      const OpTrace* feeder = earlier(op.feeders[index]);
      if (op.operands[index] == later.operands[index] || !feeder || feeder->kind == Kind::Nests ||
          changed_.contains(op.feeders[index]))
        continue;
      const auto copy = after_.find(op.feeders[index]);
      if (copy != after_.end() && copy->second.results == feeder->results)
        return &op;
      if (copy == after_.end() && hadRightOperands(*feeder) &&
          (isFirstChange || feeder->kind != Kind::Reads))
        return feeder;
    }
    return nullptr;
  }

  /// Whether the later step still computes all that a replaced op was given.
  bool hadRightOperands(const OpTrace& op) const {
    for (qsizetype index = 0; index < op.operands.size(); ++index)
      if (const OpTrace* feeder = earlier(op.feeders[index]);
          op.operands[index] != 0 && !hashesAfter_.contains(op.operands[index]) &&
          (!feeder || feeder->kind != Kind::Constant))
        return false;
    return true;
  }

  const OpTrace* onlyDroppedWrite() const {
    std::vector<const OpTrace*> gone;
    for (const OpTrace& op : sweeps_.before.trace)
      if (op.runs > 0 && op.kind != Kind::Constant && !after_.contains(op.subject.op))
        gone.push_back(&op);
    return gone.size() == 1 && gone[0]->kind == Kind::Writes &&
                   !replaced_.contains(gone[0]->subject.op)
               ? gone[0]
               : nullptr;
  }

  const Sweeps& sweeps_;
  std::unordered_map<OpId, const OpTrace*> before_;
  /// Sums up the copies of each op of the earlier step.
  std::unordered_map<OpId, OpTrace> after_;
  std::unordered_set<OpId> replaced_;
  std::unordered_set<quint64> hashesAfter_;
  std::unordered_set<OpId> changed_;
};

/// The op at which a step stops may only have noticed the fault. It is to blame if it never ran
/// before, and has been moved to where it does.
const OpTrace* opMovedToFail(const Sweeps& sweeps) {
  const auto isIt = [&](const OpTrace& op) { return op.subject.op == sweeps.after.culprit.op; };
  const auto before = std::ranges::find_if(sweeps.before.trace, isIt);
  const auto after = std::ranges::find_if(sweeps.after.trace, isIt);
  const bool isMoved = before != sweeps.before.trace.end() && after != sweeps.after.trace.end() &&
                       before->runs == 0 && before->parent != after->parent;
  return isMoved ? &*before : nullptr;
}

/// If the pass kept an op whose value is wrong, an operand's producer may have been folded away.
CapturedValue producerOf(const CapturedValue& wrong, const Sweeps& sweeps,
                         const QList<Sweeps::Pair>& pairs) {
  const OpFinder ops(sweeps.listing);
  for (const OpId feeder : ops.find(wrong.subject.op) ? wrong.feeders : QList<OpId>()) {
    const auto isOfFeeder = [&](const CapturedValue& value) { return value.subject.op == feeder; };
    const auto own = std::ranges::find_if(sweeps.before.probed, isOfFeeder);
    if (!ops.find(feeder) && own != sweeps.before.probed.end() &&
        std::ranges::none_of(pairs, isOfFeeder, &Sweeps::Pair::value))
      return *own;
  }
  return wrong;
}

} // namespace

void findCulprit(Verdict& verdict, const Sweeps& sweeps) {
  if (sweeps.after.failure) {
    if (const OpTrace* op = opMovedToFail(sweeps))
      std::tie(verdict.culprit, verdict.culpritName) = std::tie(op->subject, op->opName);
    return;
  }
  const QList<Sweeps::Pair> pairs = sweeps.pairs();
  const auto wrong = std::ranges::find_if(
      pairs, [](const Sweeps::Pair& pair) { return !pair.difference.comparison.agrees(); });
  if (wrong != pairs.end()) {
    verdict.firstWrongValue = wrong->difference;
    const CapturedValue producer = producerOf(wrong->value, sweeps, pairs);
    std::tie(verdict.culprit, verdict.culpritName) = std::tie(producer.subject, producer.opName);
  }
  // A trace sees inside loops, so it knows better.
  if (const OpTrace* op =
          sweeps.after.trace.isEmpty() ? nullptr : TraceDifference(sweeps).culprit())
    std::tie(verdict.culprit, verdict.culpritName) = std::tie(op->subject, op->opName);
}

} // namespace passlens
