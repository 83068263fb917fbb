#include "core/engine/ir/constants.h"

#include <mlir/IR/DialectResourceBlobManager.h>
#include <mlir/IR/OpDefinition.h>

namespace passlens {

bool isConstant(mlir::Operation* op) {
  // An unregistered op has no traits, so its name decides.
  const llvm::StringRef name = op->getName().getStringRef();
  const bool holdsValue = op->isRegistered()
                              ? op->hasTrait<mlir::OpTrait::ConstantLike>()
                              : name.contains(".const") || name.ends_with(".literal");
  return holdsValue && op->getNumResults() == 1 && op->getNumOperands() == 0 &&
         op->getNumRegions() == 0;
}

mlir::DenseElementsAttr denseFormOf(mlir::Attribute constant) {
  if (mlir::isa_and_present<mlir::IntegerAttr, mlir::FloatAttr>(constant))
    return mlir::DenseElementsAttr::get(
        mlir::RankedTensorType::get({}, mlir::cast<mlir::TypedAttr>(constant).getType()), constant);
  auto resource = mlir::dyn_cast_if_present<mlir::DenseResourceElementsAttr>(constant);
  if (!resource)
    return mlir::dyn_cast_if_present<mlir::DenseElementsAttr>(constant);
  const mlir::AsmResourceBlob* blob = resource.getRawHandle().getBlob();
  bool isSplat = false;
  if (!blob || !resource.getElementType().isIntOrIndexOrFloat())
    return {};
  // A blob has a byte for each boolean, and an attribute a bit.
  if (resource.getElementType().isInteger(1) &&
      std::ssize(blob->getData()) == resource.getNumElements())
    return mlir::DenseElementsAttr::get(
        resource.getType(), llvm::ArrayRef<bool>(llvm::SmallVector<bool>(blob->getData())));
  return mlir::DenseElementsAttr::isValidRawBuffer(resource.getType(), blob->getData(), isSplat)
             ? mlir::DenseElementsAttr::getFromRawBuffer(resource.getType(), blob->getData())
             : nullptr;
}

mlir::Attribute valueHeldBy(mlir::Operation* op) {
  if (op->getNumOperands() == 0)
    for (const char* name : {"values", "value", "initial_value"})
      if (const mlir::Attribute value = op->getAttr(name))
        return value;
  return {};
}

} // namespace passlens
