#pragma once

#include "core/client/run/timeline_stack.h"
#include "core/model/run/breakpoint.h"

namespace passlens {

/// Goes forward (+1) or backward (-1) to the nearest place that meets a breakpoint: a rewrite, or a
/// pass that does it by other means. If there is none, it stays and returns false.
bool runTo(TimelineStack& timelines, const Breakpoint& breakpoint, int direction);

} // namespace passlens
