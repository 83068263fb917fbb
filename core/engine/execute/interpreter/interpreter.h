#pragma once

#include "core/model/execution/execution.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

/// Interprets a function with the execution's signature, and fills in its values. It throws an
/// ExecutionFailure at undefined behaviour. If the JIT must run the function instead, it sets only
/// the reason. It changes neither the IR nor the inputs. `loweredWork` is the Program's.
void interpret(mlir::FunctionOpInterface entry, const QList<Tensor>& inputs, const Probes& probes,
               double loweredWork, Execution& execution);

} // namespace passlens
