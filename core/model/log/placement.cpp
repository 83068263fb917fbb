#include "core/model/log/placement.h"

#include "core/model/log/twins.h"
#include "core/model/text/page.h"

#include <map>
#include <numeric>

namespace passlens {
namespace {

/// Each dump is held against every twin.
constexpr size_t mostTwins = 256;

using OpKey = std::pair<std::string, std::string_view>;

OpKey opKeyOf(const OutlinedOp& op) {
  return {op.name, op.symbol};
}

bool isSameOp(const OutlinedOp& one, const OutlinedOp& other) {
  return one.symbol == other.symbol && one.name == other.name;
}

bool marksTopLevel(const std::vector<const Dump*>& dumps) {
  return std::ranges::any_of(
      dumps, [](const Dump* dump) { return dump->isModule() && dump->blankLinesAfter == 2; });
}

bool mayBeRoot(const Dump& dump, bool logMarksTopLevel) {
  return dump.isTopLevel() || (dump.isModule() && (!logMarksTopLevel || dump.blankLinesAfter != 1));
}

/// Returns the names of the modules on which each pass runs twice or more, as it would on twins.
std::set<std::string_view> repeatedModulesIn(const std::vector<const Dump*>& dumps) {
  std::map<std::string_view, std::map<std::pair<QString, bool>, std::set<const Dump*>>> uses;
  for (const Dump* dump : dumps)
    if (dump->isModule())
      uses[dump->op.symbol][{dump->header.pass.name, dump->header.isBefore}].insert(dump);
  std::set<std::string_view> repeated;
  for (const auto& [symbol, byPass] : uses) {
    size_t common = 0;
    for (const auto& [pass, dumpsOfPass] : byPass)
      common = std::gcd(common, dumpsOfPass.size());
    if (common > 1)
      repeated.insert(symbol);
  }
  return repeated;
}

} // namespace

DumpPlacer::DumpPlacer(SlotTree& tree, std::vector<const Dump*> order)
    : tree_(tree), order_(std::move(order)), marksTopLevel_(marksTopLevel(order_)) {}

size_t DumpPlacer::firstRootIn(const std::vector<const Dump*>& order) {
  const bool isMarked = marksTopLevel(order);
  std::set<std::string_view> moduleNames;
  for (const Dump* dump : order)
    if (dump->isModule())
      moduleNames.insert(dump->op.symbol);
  const std::set<std::string_view> repeated = repeatedModulesIn(order);
  // Of several named modules, only one that holds a module can be the top one.
  const auto isRoot = [&](const Dump* dump) {
    return dump->isTopLevel() ||
           (mayBeRoot(*dump, isMarked) && !repeated.contains(dump->op.symbol) &&
            (dump->op.symbol.empty() || moduleNames.size() == 1 ||
             std::ranges::count(symbolOutlineOf(dump->ir), "builtin.module", &OutlinedOp::name) >
                 1));
  };
  return std::ranges::find_if(order, isRoot) - order.begin();
}

void DumpPlacer::startPartially() {
  const size_t end = firstRootIn(order_);
  if (end == 0)
    return;
  std::vector<std::pair<const Dump*, std::vector<OutlinedOp>>> firsts;
  std::set<OpKey> seen;
  for (const Dump* dump : std::span(order_).first(end))
    if (seen.insert(opKeyOf(dump->op)).second)
      firsts.emplace_back(dump, symbolOutlineOf(dump->ir));

  std::map<OpKey, int> usesInFirsts;
  for (const auto& [dump, outline] : firsts)
    for (const OutlinedOp& op : outline)
      if (op.parent == 0 && ++usesInFirsts[opKeyOf(op)] > 1)
        earlyTwins_.insert(opKeyOf(op));
  if (end == order_.size())
    for (const std::string_view symbol : repeatedModulesIn(order_))
      if (symbol.empty())
        earlyTwins_.insert({"builtin.module", symbol});
  std::map<OpKey, int> usesInRoot;
  for (const OutlinedOp& op : symbolOutlineOf(end < order_.size() ? order_[end]->ir : ""))
    if (op.parent >= 0 && ++usesInRoot[opKeyOf(op)] > 1)
      earlyTwins_.insert(opKeyOf(op));

  // An op must not be there twice, once by itself and once inside another.
  std::set<OpKey> alone;
  std::set<OpKey> inside;
  for (const auto& [dump, outline] : firsts) {
    const OpKey key = opKeyOf(dump->op);
    if (!alone.empty() && (earlyTwins_.contains(key) || inside.contains(key) ||
                           std::ranges::any_of(outline, [&](const OutlinedOp& op) {
                             return alone.contains(opKeyOf(op));
                           })))
      continue;
    tree_.addToPartialRoot(*dump);
    alone.insert(key);
    for (const OutlinedOp& op : outline)
      inside.insert(opKeyOf(op));
  }
  firstRoot_ = end;
}

std::set<int> DumpPlacer::slotsBySymbolsIn(const Dump& dump) {
  const std::vector<OutlinedOp> outline = symbolOutlineOf(dump.ir);
  std::set<int> found;
  for (const OutlinedOp& op : outline) {
    // A symbol that many ops declare says nothing.
    if (op.parent < 0 || op.symbol.empty() || tree_.slotsCalled(op).size() > 8)
      continue;
    std::set<int> places;
    for (int slot : tree_.slotsCalled(op)) {
      for (int outer = op.parent; outer >= 0 && slot >= 0; outer = outline[outer].parent)
        slot = tree_.parentOf(slot);
      if (slot >= 0 && tree_.opOf(slot).name == dump.op.name)
        places.insert(slot);
    }
    if (places.size() == 1)
      found.merge(places);
  }
  return found;
}

std::vector<int> DumpPlacer::candidatesFor(const Dump& dump) {
  std::vector<int> candidates;
  for (const int slot : tree_.slotsCalled(dump.op))
    if (isSameOp(tree_.opOf(slot), dump.op) && candidates.size() <= mostTwins)
      candidates.push_back(slot);
  const bool fitsRoot = !tree_.isPartial() && mayBeRoot(dump, marksTopLevel_);
  if (fitsRoot && (candidates.empty() || isSameOp(tree_.opOf(SlotTree::root), dump.op)))
    candidates.push_back(SlotTree::root);
  if (candidates.size() == 1 || (candidates.empty() && !dump.isModule()))
    return candidates;
  std::set<int> places = slotsBySymbolsIn(dump);
  std::erase_if(places, [&](int slot) { return !isSameOp(tree_.opOf(slot), dump.op); });
  if (places.contains(SlotTree::root) && (fitsRoot || candidates.empty()))
    return {SlotTree::root};
  places.erase(SlotTree::root);
  return places.size() == 1 ? std::vector{*places.begin()} : candidates;
}

int DumpPlacer::commonAncestorOf(const std::vector<int>& slotList) const {
  int outer = slotList[0];
  for (const int slot : slotList)
    while (!tree_.covers(outer, slot))
      outer = std::max(tree_.parentOf(outer), SlotTree::root);
  return outer;
}

int DumpPlacer::chooseTwin(size_t index, std::vector<int> twins) {
  if (twins.size() > mostTwins)
    return -1;
  std::ranges::sort(twins, {}, [&](int slot) { return tree_.pathTo(slot); });
  if (!twinOfDump_.contains(index)) {
    const std::vector<int> around = tree_.pathTo(commonAncestorOf(twins));
    const auto endsPipeline = [&](const Dump& dump) {
      return (mayBeRoot(dump, marksTopLevel_) && !isSameOp(dump.op, order_[index]->op) &&
              isSameOp(dump.op, tree_.opOf(SlotTree::root))) ||
             dump.isTopLevel() || std::ranges::any_of(around, [&](int slot) {
               return isSameOp(tree_.opOf(slot), dump.op);
             });
    };
    std::vector<size_t> indices{index};
    std::vector<const Dump*> dumps{order_[index]};
    bool isComplete = !order_[index]->header.hasFailed;
    for (size_t later = index + 1; later < order_.size() && !endsPipeline(*order_[later]);
         ++later) {
      isComplete &= !order_[later]->header.hasFailed && order_[later]->openBraces == 0;
      if (isSameOp(order_[later]->op, order_[index]->op)) {
        indices.push_back(later);
        dumps.push_back(order_[later]);
      }
    }
    std::vector<Twin> texts;
    texts.reserve(twins.size());
    for (const int slot : twins)
      texts.push_back({tree_.textOf(slot), tree_.anchorAt(slot).nesting});
    for (size_t at = 0; const int twin : assignToTwins(texts, dumps, isComplete))
      twinOfDump_[indices[at++]] = {twins.size(), twin};
  }
  const auto [count, twin] = twinOfDump_[index];
  return count == twins.size() && twin >= 0 ? twins[twin] : -1;
}

DumpPlacer::Place DumpPlacer::loosePlace(size_t index, bool isAmbiguous) {
  const Dump& dump = *order_[index];
  const QString name = scopeWithin({}, dump.op);
  return {tree_.addLoose(dump, static_cast<int>(index) + 1, !isAmbiguous),
          isAmbiguous
              ? "the module has more than one " + name + ", and the log does not tell which this is"
              : "no dump of the module has this " + name};
}

DumpPlacer::Place DumpPlacer::placeOf(size_t index) {
  const Dump& dump = *order_[index];
  if (dump.isTopLevel() || (tree_.isPartial() && index >= firstRoot_))
    return {};
  const bool isEarlyTwin = tree_.isPartial() && earlyTwins_.contains(opKeyOf(dump.op));
  const std::vector<int> candidates = isEarlyTwin ? std::vector<int>() : candidatesFor(dump);
  if (candidates.size() == 1)
    return {candidates[0]};
  if (const int twin = candidates.empty() ? -1 : chooseTwin(index, candidates); twin >= 0)
    return {twin};
  markStale(candidates.empty() || candidates.size() > mostTwins ? SlotTree::root
                                                                : commonAncestorOf(candidates));
  return loosePlace(index, isEarlyTwin || !candidates.empty());
}

bool DumpPlacer::put(size_t index, int slot) {
  if (isStale() && tree_.covers(slot, staleBelow_))
    staleBelow_ = -1;
  return tree_.put(slot, *order_[index], static_cast<int>(index) + 1);
}

void DumpPlacer::markStale(int slot) {
  staleBelow_ = commonAncestorOf({slot, isStale() ? staleBelow_ : slot});
}

} // namespace passlens
