#pragma once

#include "core/model/ir/figure.h"

#include <mlir/IR/Operation.h>

namespace passlens {

/// Draws each rule of the specification that a TOSA op breaks, and returns whether there is one.
bool addViolations(Figure& figure, mlir::Operation* op);

} // namespace passlens
