#include "core/model/log/twins.h"

#include "core/model/formats/text_ir.h"

#include <QSet>

#include <map>
#include <numeric>

// Threads dump twins in any order, so the order of the log says only which pass is due for which.
// A dump goes to the twin with its signature. Failing that, it goes to a twin that it equals, or
// whose own ops it has kept. Such a choice stands only if, in the end, all twins have had the same
// passes.

namespace passlens {
namespace {

using Features = QSet<size_t>;
using Pool = std::vector<int>;

struct Likeness {
  explicit Likeness(const TextIr& ir) {
    fingerprint = ir.fingerprint();
    for (size_t index = 0; index < ir.sketch.ops.size(); ++index) {
      const Sketch::Op& op = ir.sketch.ops[index];
      if (index == 0)
        signature = op.hash;
      for (const std::string_view place : ir.locationOf(index).telling())
        places += qHash(QByteArrayView(place));
      // Any pass may make a constant.
      if (index == 0 || op.operands.empty())
        continue;
      ops += op.hash;
      // A lowering tends to keep the start of a name, as from tosa.abs to math.absf.
      stems += qHash(QByteArrayView(op.name.substr(op.name.rfind('.') + 1, 3)));
    }
  }

  quint64 fingerprint = 0;
  size_t signature = 0;
  Features places;
  Features ops;
  Features stems;
};

class TwinAssigner {
public:
  explicit TwinAssigner(const std::vector<Twin>& twins) {
    for (const Twin& twin : twins) {
      const Likeness likeness(twin.text.read());
      lanes_.push_back({twin.nesting, likeness, likeness});
    }
  }

  int assign(const Dump& dump) {
    const Likeness dumped{TextIr(dump.text())};
    const size_t pass = qHashMulti(0, dump.header.pass.name, dump.header.isBefore);
    Pool pool(lanes_.size());
    std::iota(pool.begin(), pool.end(), 0);
    narrow(pool, [&](const Lane& lane) { return lane.now.signature == dumped.signature; });
    if (pool.size() > 1)
      narrowByVotes(pool, dumped, &Lane::start, &Likeness::places);
    hasGuessed_ |= pool.size() > 1;
    hasGuessedDepth_ |= std::ranges::any_of(
        pool, [&](int twin) { return lanes_[twin].nesting != lanes_[pool[0]].nesting; });
    const int twin = pool.size() == 1 ? pool[0] : choose(pool, dumped, pass);
    if (twin >= 0) {
      Lane& lane = lanes_[twin];
      results_[keyOf(lane, pass)] = dumped.fingerprint;
      lane.passes.push_back(pass);
      lane.now = dumped;
      if (std::vector<size_t>& longest = longest_[lane.nesting];
          lane.passes.size() > longest.size())
        longest = lane.passes;
    }
    return twin;
  }

  /// Whether the choices so far can stand, if these were all the dumps.
  bool isConsistent() {
    // Twins at different depths have different passes, so they cannot confirm each other.
    const auto hasPasses = [](const auto& entry) { return !entry.second.empty(); };
    if (hasGuessedDepth_ && std::ranges::count_if(longest_, hasPasses) > 1)
      return false;
    return !hasGuessed_ || std::ranges::all_of(lanes_, [&](const Lane& lane) {
      return lane.passes == longest_[lane.nesting];
    });
  }

private:
  struct Lane {
    QStringList nesting;
    Likeness start;
    Likeness now;
    std::vector<size_t> passes;
  };

  static size_t keyOf(const Lane& lane, size_t pass) {
    return qHashMulti(0, lane.nesting, lane.now.fingerprint, lane.passes.size(), pass);
  }

  /// Keeps the twins that fit, unless none does. Returns whether any did.
  bool narrow(Pool& pool, const std::function<bool(const Lane&)>& fits) const {
    Pool kept;
    std::ranges::copy_if(pool, std::back_inserter(kept),
                         [&](int twin) { return fits(lanes_[twin]); });
    if (!kept.empty())
      pool = kept;
    return !kept.empty();
  }

  /// Keeps the twins that have most of their own features in the dump, if no other has any.
  bool narrowByVotes(Pool& pool, const Likeness& dumped, Likeness Lane::* when,
                     Features Likeness::* kind) const {
    Features common = lanes_[pool[0]].*when.*kind;
    for (const int twin : pool)
      common &= lanes_[twin].*when.*kind;
    const auto ownOf = [&](const Lane& lane) { return lane.*when.*kind - common; };
    Features found;
    for (const int twin : pool)
      found += ownOf(lanes_[twin]) & dumped.*kind;
    return narrow(pool, [&](const Lane& lane) {
      return !found.isEmpty() && ownOf(lane).contains(found) &&
             2 * found.size() > ownOf(lane).size();
    });
  }

  bool areAlike(const Pool& pool) const {
    const Lane& first = lanes_[pool[0]];
    return std::ranges::all_of(pool, [&](int twin) {
      return lanes_[twin].nesting == first.nesting &&
             lanes_[twin].now.fingerprint == first.now.fingerprint;
    });
  }

  int choose(Pool pool, const Likeness& dumped, size_t pass) {
    narrow(pool, [&](const Lane& lane) {
      const std::vector<size_t>& longest = longest_[lane.nesting];
      return lane.passes.size() == longest.size() || longest[lane.passes.size()] == pass;
    });
    // A pass does the same to the same IR.
    const auto resultFor = [&](const Lane& lane) { return results_.find(keyOf(lane, pass)); };
    if (!narrow(pool, [&](const Lane& lane) {
          return resultFor(lane) != results_.end() && resultFor(lane)->second == dumped.fingerprint;
        })) {
      narrow(pool, [&](const Lane& lane) { return resultFor(lane) == results_.end(); });
      if (!narrow(pool,
                  [&](const Lane& lane) { return lane.now.fingerprint == dumped.fingerprint; }) &&
          !narrowByVotes(pool, dumped, &Lane::start, &Likeness::ops) &&
          !narrowByVotes(pool, dumped, &Lane::start, &Likeness::stems) &&
          std::ranges::all_of(
              pool, [&](int twin) { return lanes_[twin].passes == lanes_[pool[0]].passes; }))
        narrowByVotes(pool, dumped, &Lane::now, &Likeness::ops);
    }
    if (!areAlike(pool))
      return -1;
    return *std::ranges::min_element(pool, {},
                                     [&](int twin) { return lanes_[twin].passes.size(); });
  }

  std::vector<Lane> lanes_;
  std::map<QStringList, std::vector<size_t>> longest_;
  std::unordered_map<size_t, quint64> results_;
  bool hasGuessed_ = false;
  bool hasGuessedDepth_ = false;
};

} // namespace

std::vector<int> assignToTwins(const std::vector<Twin>& twins, std::span<const Dump* const> dumps,
                               bool isComplete) {
  TwinAssigner assigner(twins);
  std::vector<int> assigned;
  for (const Dump* dump : dumps)
    if (assigned.emplace_back(assigner.assign(*dump)) < 0)
      break;
  // A dump in doubt leaves the choices before it unconfirmed.
  if ((isComplete || assigned.back() < 0) && !assigner.isConsistent())
    assigned.clear();
  assigned.resize(dumps.size(), -1);
  return assigned;
}

} // namespace passlens
