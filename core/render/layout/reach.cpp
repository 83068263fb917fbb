#include "core/render/layout/reach.h"

#include <unordered_set>

namespace passlens {

std::vector<bool> nodesInFocus(const Graph& graph, const GraphChoices& choices) {
  const int count = static_cast<int>(graph.nodes.size());
  const std::unordered_set<OpId> focused(choices.focused.begin(), choices.focused.end());
  std::vector<int> pending;
  for (int index = 0; index < count && choices.focus != Focus::Everything; ++index)
    if (graph.nodes[index].kind != NodeKind::Block && focused.contains(graph.nodes[index].op))
      pending.push_back(index);
  std::vector<bool> isKept(count, pending.empty());
  if (pending.empty())
    return isKept;

  const bool isForward = choices.focus == Focus::Fed;
  std::vector<std::vector<int>> neighbours(count);
  std::vector<std::vector<int>> members(count);
  for (const GraphEdge& edge : graph.edges)
    if (edge.kind != EdgeKind::Branch)
      neighbours[isForward ? edge.from : edge.to].push_back(isForward ? edge.to : edge.from);
  for (int index = 1; index < count; ++index)
    members[graph.nodes[index].parent].push_back(index);

  std::vector<bool> isReached(count);
  while (!pending.empty()) {
    const int node = pending.back();
    pending.pop_back();
    if (isReached[node])
      continue;
    isReached[node] = true;
    // Reaching an op reaches its whole body, and what is fed inside a body feeds the op's results.
    std::ranges::copy(members[node], std::back_inserter(pending));
    std::ranges::copy(neighbours[node], std::back_inserter(pending));
    for (int outer = node; outer >= 0 && !isKept[outer]; outer = graph.nodes[outer].parent) {
      isKept[outer] = true;
      if (isForward)
        std::ranges::copy(neighbours[outer], std::back_inserter(pending));
    }
  }
  return isKept;
}

} // namespace passlens
