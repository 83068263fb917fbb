#pragma once

#include "core/engine/tosa/spec/rules.h"

#include <mlir/IR/Operation.h>

namespace passlens {

/// Describes a TOSA op for the rules, with the values of its small constants. It need not verify.
spec::Op specOpOf(mlir::Operation* op);

} // namespace passlens
