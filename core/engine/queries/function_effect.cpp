#include "core/engine/queries/function_effect.h"

#include "core/engine/ir/qt_strings.h"
#include "core/model/formats/symbol_outline.h"

namespace passlens {
namespace {

mlir::Operation* findFunction(mlir::Operation* outer, const QString& scope, const QString& name) {
  for (mlir::Region& region : outer->getRegions()) {
    for (mlir::Operation& op : region.getOps()) {
      const auto symbol = op.getAttrOfType<mlir::StringAttr>("sym_name");
      const QString own = symbol ? scopeWithin(scope, {.symbol = symbol.getValue()}) : scope;
      const bool isFunction = isFunctionName(op.getName().getStringRef());
      if (isFunction && symbol && picksScope(name, own))
        return &op;
      if (mlir::Operation* inner = isFunction ? nullptr : findFunction(&op, own, name))
        return inner;
    }
  }
  return nullptr;
}

std::vector<OpId> opsOfFunction(const std::optional<Snapshot>& step, const QString& name) {
  std::vector<OpId> ops;
  if (mlir::Operation* function = step ? findFunction(step->module(), {}, name) : nullptr)
    function->walk([&](mlir::Operation* op) { ops.push_back(Lineage::idOf(op)); });
  return ops;
}

} // namespace

StepEffect effectOnFunction(const QString& function, StepIndex base, StepIndex step,
                            const StepStore& steps) {
  const std::vector<OpId> before = opsOfFunction(steps.snapshotOf(base), function);
  const std::vector<OpId> after = opsOfFunction(steps.snapshotOf(step), function);
  const StepChanges& changes = steps.changesOf(step);
  return {static_cast<int>(after.size()), static_cast<int>(std::ssize(after) - std::ssize(before)),
          before != after ||
              llvm::any_of(after, [&](OpId op) { return changes.changed.contains(op); })};
}

} // namespace passlens
