#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

/// Returns whether the custom printers of the ops can be trusted with them. It emits no diagnostic.
bool printsSafely(mlir::Operation* root);

} // namespace passlens
