#pragma once

#include "core/client/workbench.h"
#include "core/model/breakpoint.h"

namespace passlens {

/// Goes forward (+1) or backward (-1) to the nearest place that meets a breakpoint: a rewrite, or a
/// pass that does it by other means. If there is none, it stays and calls `missed`.
void runTo(Workbench& workbench, const Breakpoint& breakpoint, int direction,
           const std::function<void()>& missed);

} // namespace passlens
