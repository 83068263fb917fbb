#pragma once

#include "core/engine/spec/rules.h"

#include <mlir/IR/Operation.h>

namespace passlens {

/// What the IR says of a TOSA op, with the values of its small constants. It need not verify.
spec::Op specOpOf(mlir::Operation* op);

} // namespace passlens
