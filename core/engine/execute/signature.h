#pragma once

#include "core/model/tensor/inputs.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

/// With what the function's body tells of the inputs that would suit it. The error names an
/// argument or a result that holds no numbers.
Result<Signature> signatureOf(mlir::FunctionOpInterface function);

} // namespace passlens
