#pragma once

#include "core/model/tensor/inputs.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

/// Returns the function's signature, with hints from its body on which inputs suit it. The error
/// names an argument or a result that holds no numbers.
Result<Signature> signatureOf(mlir::FunctionOpInterface function);

} // namespace passlens
