#pragma once

#include "core/model/ir/scene.h"

namespace passlens {

/// Extends a route to `end` with a curve that leaves and arrives downwards.
void swoopTo(Route& route, QPointF end);

/// Extends a route through `corners` with horizontal and vertical segments and rounded turns.
void turnThrough(Route& route, const QList<QPointF>& corners);

Route moved(Route route, QPointF offset);

/// Takes out the dip and rise that dot gives a flat edge to make it leave and arrive downwards.
void keepFalling(Route& route);

} // namespace passlens
