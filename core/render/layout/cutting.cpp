#include "core/render/layout/cutting.h"

#include <numeric>
#include <set>
#include <unordered_map>

// The members are put in one row, in the order of the program, and each place in the row costs as
// many values as would cross it. Each piece ends at the cheapest place within its reach. That
// choice looks at nothing before the piece's start, so equal layers are cut alike, and their pieces
// are laid out once.

namespace passlens {
namespace {

// dot takes a few milliseconds for a hundred nodes, and half a minute for six thousand.
constexpr int mostNodesUncut = 200;
constexpr int shortestPiece = 24;
constexpr int longestPiece = 96;
constexpr int mostEdgesOfNode = 12;
constexpr size_t mostValuesAcrossCut = 10;
constexpr size_t mostLooseInPiece = 2;

class Cutter {
public:
  Cutter(const Members& members, Outline& outline) : members_(members), outline_(outline) {}

  Partition cut() {
    putInOrder();
    for (const int end : pieceEnds()) {
      const int start = static_cast<int>(pieceAt_.size());
      pieceAt_.resize(end, static_cast<int>(partition_.pieces.size()));
      partition_.pieces.push_back({{order_.begin() + start, order_.begin() + end}, {}});
    }
    shareOutEdges();
    return std::move(partition_);
  }

private:
  const SceneEdge& edgeAt(int index) const { return outline_.scene.edges[index]; }

  /// Orders the nodes as in the program, except that inputs go just before their first user.
  void putInOrder() {
    std::unordered_map<int, int> firstUse;
    std::set<int> fed;
    for (const int index : members_.edges) {
      const SceneEdge& edge = edgeAt(index);
      fed.insert(edge.to);
      int& first = firstUse.try_emplace(edge.from, INT_MAX).first->second;
      first = std::min(first, outline_.places[edge.to]);
    }
    const auto isLoose = [&](int node) { return !fed.contains(node) && !firstUse.contains(node); };
    const size_t looseCount = std::ranges::count_if(members_.nodes, isLoose);
    const bool shelves = looseCount > mostLooseInPiece || members_.edges.empty();

    std::vector<std::tuple<int, bool, int>> keyed;
    for (const int node : members_.nodes) {
      const bool isInput = !fed.contains(node) && firstUse.contains(node);
      if (shelves && isLoose(node))
        partition_.loose.push_back(node);
      else
        keyed.emplace_back(isInput ? firstUse[node] : outline_.places[node], !isInput, node);
    }
    std::ranges::sort(keyed);
    for (const auto& [place, isOwnPlace, node] : keyed) {
      positionOf_[node] = static_cast<int>(order_.size());
      order_.push_back(node);
    }
  }

  /// Counts the values that would cross a cut before each position. Long edges are ignored.
  std::vector<int> crossings() const {
    std::vector<int> reach(order_.size());
    std::vector<int> counts(order_.size() + 2);
    for (const int index : members_.edges) {
      const int from = positionOf_.at(edgeAt(index).from);
      const int to = positionOf_.at(edgeAt(index).to);
      if (outline_.links[index].isFar || std::abs(to - from) > longestPiece)
        continue;
      reach[from] = std::max(reach[from], to);
      // A loop's back edge cannot be drawn across a cut, so cutting it costs more.
      counts[to + 1] += to < from ? 8 : 0;
      counts[from + 1] -= to < from ? 8 : 0;
    }
    for (int from = 0; from < std::ssize(order_); ++from) {
      ++counts[from + 1];
      --counts[std::max(from, reach[from]) + 1];
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
  }

  std::vector<int> pieceEnds() const {
    const int count = static_cast<int>(order_.size());
    std::vector<int> ends;
    if (count > mostNodesUncut) {
      const std::vector<int> cost = crossings();
      for (int start = 0; count - start > longestPiece + shortestPiece; start = ends.back()) {
        ends.push_back(start + longestPiece);
        for (int end = ends.back(); end >= start + shortestPiece; --end)
          ends.back() = cost[end] < cost[ends.back()] ? end : ends.back();
      }
    }
    if (count > 0)
      ends.push_back(count);
    return ends;
  }

  void shareOutEdges() {
    std::unordered_map<int, int> outgoing;
    std::unordered_map<int, int> incoming;
    std::vector<std::set<int>> leaving(partition_.pieces.size());
    for (const int index : members_.edges) {
      const SceneEdge& edge = edgeAt(index);
      const int upper = pieceAt_[positionOf_[edge.from]];
      const int lower = pieceAt_[positionOf_[edge.to]];
      const bool hasRoom =
          leaving[upper].size() < mostValuesAcrossCut || leaving[upper].contains(edge.from);
      bool& isFar = outline_.links[index].isFar;
      isFar = isFar || (upper != lower && (lower != upper + 1 || !hasRoom)) ||
              outgoing[edge.from] >= mostEdgesOfNode || incoming[edge.to] >= 4 * mostEdgesOfNode;
      if (isFar)
        continue;
      ++outgoing[edge.from];
      ++incoming[edge.to];
      partition_.pieces[upper].edges.push_back(index);
      if (lower != upper) {
        leaving[upper].insert(edge.from);
        partition_.pieces[lower].edges.push_back(index);
      }
    }
  }

  const Members& members_;
  Outline& outline_;
  Partition partition_;
  std::vector<int> order_;
  std::unordered_map<int, int> positionOf_;
  std::vector<int> pieceAt_;
};

} // namespace

Partition cutUp(const Members& members, Outline& outline) {
  return Cutter(members, outline).cut();
}

} // namespace passlens
