#pragma once

#include "core/engine/execute/interpreter/machine.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>

namespace passlens::interpreter {

/// Makes an unwritten buffer that has the layout of its type.
Value allocate(Machine& machine, mlir::MemRefType type, IndexRef sizes);
/// Returns a global's buffer, which is made when it is first used.
Value globalOf(Machine& machine, mlir::memref::GlobalOp global);

} // namespace passlens::interpreter
