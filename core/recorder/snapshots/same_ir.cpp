#include "core/recorder/snapshots/same_ir.h"

#include <mlir/IR/IRMapping.h>

#include <vector>

namespace passlens {
namespace {

class IrComparison {
public:
  Similarity compare(mlir::Operation* left, mlir::Operation* right) {
    // A use may precede its definition, so operands are compared after all values are paired.
    if (!sameShape(*left, *right) || !llvm::all_of(ops_, [&](auto ops) { return sameUses(ops); }))
      return Similarity::Different;
    return sameLocations_ ? Similarity::Identical : Similarity::SameButForLocations;
  }

private:
  using OpPair = std::pair<mlir::Operation*, mlir::Operation*>;

  bool sameShape(mlir::Operation& left, mlir::Operation& right) {
    if (!haveSameAttributes(left, right))
      return false;
    ops_.emplace_back(&left, &right);
    sameLocations_ &= left.getLoc() == right.getLoc();
    return pairValues(left.getResults(), right.getResults()) &&
           sameParts(left.getRegions(), right.getRegions());
  }

  bool sameShape(mlir::Region& left, mlir::Region& right) { return sameParts(left, right); }

  bool sameShape(mlir::Block& left, mlir::Block& right) {
    twins_.map(&left, &right);
    return pairValues(left.getArguments(), right.getArguments()) && sameParts(left, right);
  }

  bool sameParts(auto&& left, auto&& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [&](auto& one, auto& other) { return sameShape(one, other); });
  }

  bool pairValues(mlir::ValueRange left, mlir::ValueRange right) {
    return llvm::equal(left, right, [&](mlir::Value one, mlir::Value other) {
      twins_.map(one, other);
      sameLocations_ &= one.getLoc() == other.getLoc();
      return one.getType() == other.getType();
    });
  }

  bool sameUses(OpPair ops) const {
    const auto areTwins = [&](auto one, auto other) { return twins_.lookupOrNull(one) == other; };
    return llvm::equal(ops.first->getOperands(), ops.second->getOperands(), areTwins) &&
           llvm::equal(ops.first->getSuccessors(), ops.second->getSuccessors(), areTwins);
  }

  mlir::IRMapping twins_;
  std::vector<OpPair> ops_;
  bool sameLocations_ = true;
};

} // namespace

Similarity compareIr(mlir::Operation* left, mlir::Operation* right) {
  return IrComparison().compare(left, right);
}

bool haveSameAttributes(mlir::Operation& left, mlir::Operation& right) {
  return left.getName() == right.getName() &&
         left.getRawDictionaryAttrs() == right.getRawDictionaryAttrs() &&
         left.getName().compareOpProperties(left.getPropertiesStorage(),
                                            right.getPropertiesStorage());
}

} // namespace passlens
