#pragma once

#include "core/model/execution/sweeps.h"
#include "core/model/execution/verdict.h"

namespace passlens {

/// Sets the op at fault and the first wrong value, as far as the sweeps of the wrong step and of
/// the one before show them. An op that only passes a wrong value on is never named.
void findCulprit(Verdict& verdict, const Sweeps& sweeps);

} // namespace passlens
