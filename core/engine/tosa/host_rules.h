#pragma once

// These functions say what the runtime does for each TOSA op. The reference does the arithmetic.

#include "core/engine/tosa/tosa.h"

namespace passlens {

/// Returns the rule for any TOSA op except control flow.
HostRule hostRuleFor(mlir::Operation* op, Glue& glue);
/// Replaces a scalar tosa.apply_scale, as found inside compiled loops, by a host call.
void callApplyScale(mlir::Operation* op, Glue& glue);

} // namespace passlens
