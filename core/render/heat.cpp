#include "core/render/heat.h"

#include <cmath>
#include <set>

namespace passlens {

Heat heatOf(const QList<TensorStatistics>& tensors, Colouring colouring) {
  std::map<OpId, double> numbers;
  for (const TensorStatistics& tensor : tensors) {
    const Distribution& values = tensor.values;
    const std::optional<double> number =
        colouring == Colouring::Magnitude
            ? std::max(std::abs(values.minimum), std::abs(values.maximum))
        : colouring == Colouring::NotFinite ? static_cast<double>(values.nonFinite)
        : colouring == Colouring::Error     ? tensor.error
                                            : std::nullopt;
    if (number)
      numbers[tensor.subject.op] = std::max(numbers[tensor.subject.op], *number);
  }
  double least = HUGE_VAL;
  double most = 0;
  for (const auto& [op, number] : numbers)
    if (number > 0 && std::isfinite(number))
      std::tie(least, most) = std::pair(std::min(least, number), std::max(most, number));
  Heat heat;
  for (const auto& [op, number] : numbers) {
    const double share = number == 0      ? -1
                         : number >= most ? 1
                                          : std::log(number / least) / std::log(most / least);
    heat[{NodeKind::Op, op}] = {static_cast<float>(share), brief(number)};
  }
  return heat;
}

float heatOfShare(double share) {
  return static_cast<float>(std::clamp(0.4 * std::log(share / 0.01) / std::log(5), 0.0, 1.0));
}

Heat heatOf(const Profile& profile, const Graph& graph, const Scene& scene) {
  std::map<OpId, const OpShare*> shares;
  for (const OpShare& entry : profile.ops)
    shares[entry.op.subject.op] = &entry;
  std::map<int, std::set<OpId>> originsOfNode;
  std::map<OpId, int> nodesOfOrigin;
  for (qsizetype index = 0; index < graph.nodes.size(); ++index) {
    const GraphNode& node = graph.nodes[index];
    const int home = scene.homes.value(index, -1);
    if (node.kind != NodeKind::Op || home < 0 || !shares.contains(node.origin))
      continue;
    // Storage that a lowering added is not where its op's time goes, but a user's fill may be.
    const bool isAddedStorage = node.isScratch && node.name != shares[node.origin]->op.name;
    if (!isAddedStorage && originsOfNode[home].insert(node.origin).second)
      ++nodesOfOrigin[node.origin];
  }
  Heat heat;
  for (const auto& [node, origins] : originsOfNode) {
    double share = 0;
    for (const OpId origin : origins)
      share += shares[origin]->share;
    // The time of an op is not divided among the nodes that it became.
    const bool isPart =
        std::ranges::any_of(origins, [&](OpId one) { return nodesOfOrigin[one] > 1; });
    heat[scene.nodes[node].key()] = {heatOfShare(share),
                                     (isPart ? "part of " : "") + percent(share)};
  }
  return heat;
}

} // namespace passlens
