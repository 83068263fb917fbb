#include "core/engine/tosa/validation/level_usage.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/validation/checks.h"
#include "core/engine/tosa/validation/target_env.h"

#include <set>

namespace passlens {
namespace {

/// Returns a target of level 8K with every profile and extension except `names`.
Target targetWithout(const QStringList& names) {
  Target target{"1.1.draft", "8k", allProfiles(), allExtensions()};
  for (const QString& name : names) {
    target.profiles.removeAll(name);
    target.extensions.removeAll(name);
  }
  return target;
}

QList<Closest> headroomOf(Ops ops, const Lineage& lineage) {
  const auto target = environmentOf(targetWithout({}), ops.front()->getContext());
  std::map<QString, Closest> byLimit;
  for (mlir::Operation* op : ops)
    measureLevel(op, target, [&](const Finding& finding) {
      const Measure& measure = *finding.measure;
      if (const auto known = byLimit.find(measure.limit);
          measure.value &&
          (known == byLimit.end() || Closest{measure}.share() > known->second.share()))
        byLimit[measure.limit] = {measure, opNameOf(op), lineage.subjectOf(op)};
    });
  QList<Closest> headroom;
  for (const auto& [limit, closest] : byLimit)
    headroom += closest;
  std::ranges::stable_sort(headroom, std::greater(), &Closest::share);
  return headroom;
}

/// Finds the profiles and extensions that the ops need, by checking the ops without each in turn.
QList<Need> needsOf(Ops ops, mlir::ModuleOp module, const Lineage& lineage) {
  Findings findings(module, lineage);
  const auto refusedWithout = [&](const QStringList& names) {
    const auto environment = environmentOf(targetWithout(names), module.getContext());
    checkProfiles(ops, targetWithout(names), findings);
    for (mlir::Operation* op : ops)
      checkConstantOperands(op, environment, findings);
    return findings.take();
  };
  std::set<OpId> explained;
  for (const Finding& finding : refusedWithout({}))
    explained.insert(finding.subject.op);

  QList<Need> needs;
  const auto addNeed = [&](const QStringList& names) {
    std::set<OpId> users;
    Need need{names};
    for (const Finding& finding : refusedWithout(names)) {
      if (explained.contains(finding.subject.op) || !users.insert(finding.subject.op).second)
        continue;
      const auto user = std::ranges::find(need.users, finding.opName, &Need::User::opName);
      if (user == need.users.end())
        need.users += {finding.opName, 1, finding.subject};
      else
        ++user->count;
    }
    if (!users.empty())
      needs += need;
    return users;
  };
  std::set<OpId> needingOneProfile;
  for (const QString& profile : allProfiles())
    needingOneProfile.merge(addNeed({profile}));
  for (const QString& extension : allExtensions())
    addNeed({extension});
  explained.merge(needingOneProfile);
  addNeed(allProfiles());
  return needs;
}

} // namespace

LevelUsage levelUsageOf(mlir::Operation* root, const TargetChoice& choice, const Lineage& lineage) {
  auto module = mlir::dyn_cast<mlir::ModuleOp>(root);
  std::vector<mlir::Operation*> ops;
  root->walk([&](mlir::Operation* op) {
    if ((module || op == root) && op->getName().getDialectNamespace() == "tosa")
      ops.push_back(op);
  });
  module = module ? module : root->getParentOfType<mlir::ModuleOp>();
  const Target target = applyChoice(targetOf(module), choice);
  return ops.empty() ? LevelUsage{target}
                     : LevelUsage{target, headroomOf(ops, lineage), needsOf(ops, module, lineage)};
}

std::map<QString, QString> violationsOf(mlir::Operation* op) {
  std::map<QString, QString> violations;
  measureLevel(op, environmentOf(targetWithout({}), op->getContext()), [&](const Finding& finding) {
    if (!finding.message.isEmpty())
      violations[finding.measure->quantity] = finding.message;
  });
  return violations;
}

} // namespace passlens
