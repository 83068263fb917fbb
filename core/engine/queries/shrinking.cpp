#include "core/engine/queries/shrinking.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Utils/StaticValueUtils.h>
#include <mlir/IR/AttrTypeSubElements.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

#include <set>

namespace passlens {
namespace {

llvm::SmallVector<int64_t> shrunk(llvm::ArrayRef<int64_t> numbers, Shrink shrink) {
  return llvm::map_to_vector(numbers, [&](int64_t number) -> int64_t {
    return number == shrink.from ? shrink.to : number;
  });
}

mlir::ShapedType shrunk(mlir::ShapedType type, Shrink shrink) {
  return type.hasRank() ? type.clone(shrunk(type.getShape(), shrink)) : type;
}

mlir::Attribute shrunk(mlir::DenseElementsAttr values, Shrink shrink) {
  const mlir::ShapedType type = shrunk(values.getType(), shrink);
  const auto element = elementTypeOf(type);
  // The constants of the index type are shapes, so their values shrink and not their length.
  if (values.getElementType().isIndex())
    return mlir::DenseElementsAttr::get(
        values.getType(),
        llvm::ArrayRef(shrunk(llvm::to_vector(values.getValues<int64_t>()), shrink)));
  if (values.isSplat())
    return values.resizeSplat(type);
  return element && type != values.getType()
             ? constantOf(passlens::shrunk(tensorOf(values, *element), shrink), type)
             : values;
}

/// Returns the constants that are the upper bounds of loops.
llvm::SmallVector<mlir::OpFoldResult> boundsIn(mlir::ModuleOp module) {
  llvm::SmallVector<mlir::OpFoldResult> bounds;
  module.walk([&](mlir::LoopLikeOpInterface loop) {
    for (const mlir::OpFoldResult bound :
         loop.getLoopUpperBounds().value_or(llvm::SmallVector<mlir::OpFoldResult>()))
      if (mlir::getConstantIntValue(bound))
        bounds.push_back(bound);
  });
  return bounds;
}

} // namespace

QList<qint64> extentsIn(mlir::ModuleOp module) {
  std::set<qint64, std::greater<>> extents;
  module.walk([&](mlir::Operation* op) {
    for (const mlir::TypeRange types :
         {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())})
      for (const mlir::Type type : types)
        for (const qint64 extent :
             mlir::isa<mlir::ShapedType>(type) ? shapeOf(type).value_or(Shape()) : Shape())
          extents.insert(extent);
    // A loop made of branches compares with its bound.
    if (const auto number = isConstant(op) && op->getResult(0).getType().isIndex()
                                ? mlir::getConstantIntValue(op->getResult(0))
                                : std::nullopt)
      extents.insert(*number);
  });
  for (const mlir::OpFoldResult bound : boundsIn(module))
    extents.insert(*mlir::getConstantIntValue(bound));
  return {extents.begin(), extents.lower_bound(1)};
}

void applyShrink(mlir::ModuleOp module, Shrink shrink) {
  for (const mlir::OpFoldResult bound : boundsIn(module))
    if (const auto value = mlir::dyn_cast<mlir::Value>(bound);
        value && mlir::getConstantIntValue(bound) == shrink.from)
      value.getDefiningOp()->setAttr("value", mlir::IntegerAttr::get(value.getType(), shrink.to));

  using Replaced = std::pair<mlir::Attribute, mlir::WalkResult>;
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](mlir::ShapedType type) -> mlir::Type { return shrunk(type, shrink); });
  replacer.addReplacement([&](mlir::DenseElementsAttr values) {
    return Replaced(shrunk(values, shrink), mlir::WalkResult::skip());
  });
  replacer.addReplacement([&](mlir::DenseI64ArrayAttr numbers) -> mlir::Attribute {
    return mlir::DenseI64ArrayAttr::get(numbers.getContext(), shrunk(numbers.asArrayRef(), shrink));
  });
  replacer.addReplacement([&](mlir::IntegerAttr number) -> mlir::Attribute {
    return number.getType().isIndex() && number.getInt() == shrink.from
               ? mlir::IntegerAttr::get(number.getType(), shrink.to)
               : number;
  });
  replacer.addReplacement([&](mlir::AffineMapAttr map) -> mlir::Attribute {
    const mlir::AffineMap own = map.getValue();
    return own.isSingleConstant() && own.getSingleConstantResult() == shrink.from
               ? mlir::AffineMapAttr::get(
                     mlir::AffineMap::get(own.getNumDims(), own.getNumSymbols(),
                                          mlir::getAffineConstantExpr(shrink.to, own.getContext())))
               : map;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

} // namespace passlens
