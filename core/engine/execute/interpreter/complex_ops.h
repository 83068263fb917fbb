#pragma once

#include "core/engine/execute/interpreter/machine.h"

namespace passlens::interpreter {

using ComplexParts = std::array<Scalar, 2>;

Scalar complexOf(Machine& machine, const ComplexParts& parts);
ComplexParts partsOf(const Machine& machine, Scalar complex);
/// Makes a complex number, or a tensor of them.
Value complexConstantOf(Machine& machine, mlir::Attribute attribute, mlir::Type type);

} // namespace passlens::interpreter
