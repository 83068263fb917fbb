#include "core/engine/record/stamps.h"

#include <llvm/ADT/TypeSwitch.h>

namespace passlens {
namespace {

mlir::TypeID stampKind() {
  static const mlir::SelfOwningTypeID kind;
  return kind;
}

} // namespace

OpId idOfStamp(mlir::Location location) {
  const auto opaque = mlir::dyn_cast<mlir::OpaqueLoc>(location);
  return opaque && opaque.getUnderlyingTypeID() == stampKind()
             ? static_cast<OpId>(opaque.getUnderlyingLocation())
             : OpId::None;
}

mlir::Location unstamped(mlir::Location location, llvm::SmallVectorImpl<OpId>& stamps) {
  if (const OpId id = idOfStamp(location); id != OpId::None) {
    if (!llvm::is_contained(stamps, id))
      stamps.push_back(id);
    return mlir::cast<mlir::OpaqueLoc>(location).getFallbackLocation();
  }
  const auto inner = [&](mlir::Location part) { return unstamped(part, stamps); };
  return llvm::TypeSwitch<mlir::LocationAttr, mlir::Location>(location)
      .Case([&](mlir::FusedLoc fused) {
        const auto parts = llvm::map_to_vector(fused.getLocations(), inner);
        return llvm::ArrayRef(parts) == fused.getLocations()
                   ? location
                   : mlir::FusedLoc::get(parts, fused.getMetadata(), fused.getContext());
      })
      .Case([&](mlir::CallSiteLoc call) {
        const mlir::Location callee = inner(call.getCallee());
        return mlir::CallSiteLoc::get(callee, inner(call.getCaller()));
      })
      .Case([&](mlir::NameLoc named) {
        return mlir::NameLoc::get(named.getName(), inner(named.getChildLoc()));
      })
      .Default(location);
}

mlir::Location unstamped(mlir::Location location) {
  llvm::SmallVector<OpId> ignored;
  return unstamped(location, ignored);
}

void unstampArgumentsOf(mlir::Operation* op) {
  for (mlir::Region& region : op->getRegions())
    for (mlir::Block& block : region)
      for (mlir::BlockArgument argument : block.getArguments())
        argument.setLoc(unstamped(argument.getLoc()));
}

void stamp(mlir::Operation* op, OpId id, mlir::Location realLocation) {
  if (idOfStamp(op->getLoc()) != id)
    op->setLoc(mlir::OpaqueLoc::get(static_cast<uintptr_t>(id), stampKind(), realLocation));
}

} // namespace passlens
