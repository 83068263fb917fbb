#include "core/model/run/pass_tree.h"

#include <map>

namespace passlens {
namespace {

using StepsByParent = std::map<std::optional<int>, std::vector<int>>;

QString stageTitleOf(QString stage) {
  stage[0] = stage[0].toUpper();
  return stage.replace('-', ' ');
}

/// MLIR takes each function through a stretch of passes before the next. So between two passes on
/// the module, the k-th use of a pass on each function is one pass of the pipeline.
std::vector<PassNode> nodesUnder(std::optional<int> parent, const Plan& plan,
                                 StepsByParent& steps) {
  std::vector<PassNode> nodes;
  std::map<std::pair<QString, QString>, int> uses;
  std::map<std::tuple<QString, int, qsizetype>, size_t> groups;
  for (const int index : std::exchange(steps[parent], {})) {
    const PassSpec& pass = plan[index];
    PassNode node{StepIndex{index}, {}, false, nodesUnder(index, plan, steps)};
    if (!pass.scope.isEmpty()) {
      const auto [group, isNew] = groups.try_emplace(
          {pass.name, uses[{pass.name, pass.scope}]++, pass.nesting.size()}, nodes.size());
      (isNew ? nodes.emplace_back(PassNode{.title = pass.name}) : nodes[group->second])
          .children.push_back(std::move(node));
      continue;
    }
    uses.clear();
    groups.clear();
    if (!pass.stage.isEmpty() && pass.stage != plan[index - 1].stage)
      nodes.push_back({.title = stageTitleOf(pass.stage), .isStage = true});
    (pass.stage.isEmpty() ? nodes : nodes.back().children).push_back(std::move(node));
  }
  for (PassNode& node : nodes)
    if (!node.step && !node.isStage && node.children.size() == 1)
      node = PassNode(std::move(node.children[0]));
  return nodes;
}

} // namespace

std::vector<PassNode> passTreeOf(const Plan& plan) {
  StepsByParent steps;
  for (int index = 0; index < plan.size(); ++index)
    steps[plan[index].parent].push_back(index);
  return nodesUnder(std::nullopt, plan, steps);
}

QList<StepIndex> rankSteps(const QList<Step>& steps, StepOrder order,
                           const std::function<std::optional<StepEffect>(StepIndex)>& effectOf) {
  std::vector<std::pair<double, StepIndex>> ranked;
  for (const Step& step : steps)
    if (const auto effect = step.index.value > 0 ? effectOf(step.index) : std::nullopt;
        effect && effect->isKnown)
      ranked.emplace_back(order == StepOrder::ByTime     ? -step.milliseconds
                          : order == StepOrder::ByGrowth ? -effect->growth
                                                         : 0,
                          step.index);
  std::ranges::sort(ranked);
  QList<StepIndex> indices;
  for (const auto& [figure, index] : ranked)
    indices += index;
  return indices;
}

} // namespace passlens
