#pragma once

#include "core/engine/print/printout.h"
#include "core/engine/print/skeleton.h"

namespace passlens {

/// What `printoutOf` gives for the module, made by filling in the text of each form for each of its
/// ops. Nothing if the text of a constant is not as expected.
std::optional<Printout> stencilled(const Repeats& repeats, const Skeleton& skeleton, Naming& naming,
                                   ConstantTexts& constants);

} // namespace passlens
