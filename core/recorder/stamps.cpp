#include "core/recorder/stamps.h"

namespace passlens {
namespace {

mlir::TypeID stampKind() {
  static const mlir::SelfOwningTypeID kind;
  return kind;
}

mlir::OpaqueLoc asStamp(mlir::Location location) {
  const auto opaque = mlir::dyn_cast<mlir::OpaqueLoc>(location);
  return opaque && opaque.getUnderlyingTypeID() == stampKind() ? opaque : nullptr;
}

} // namespace

OpId idOfStamp(mlir::Location location) {
  const mlir::OpaqueLoc stamp = asStamp(location);
  return stamp ? static_cast<OpId>(stamp.getUnderlyingLocation()) : OpId::None;
}

mlir::Location stampOf(OpId id, mlir::Location realLocation) {
  return mlir::OpaqueLoc::get(static_cast<uintptr_t>(id), stampKind(), realLocation);
}

mlir::Location unstamped(mlir::Location location) {
  const mlir::OpaqueLoc stamp = asStamp(location);
  return stamp ? stamp.getFallbackLocation() : location;
}

void stampAs(mlir::Operation* op, OpId id) {
  op->setLoc(stampOf(id, unstamped(op->getLoc())));
}

} // namespace passlens
