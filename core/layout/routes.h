#pragma once

#include "core/model/scene.h"

namespace passlens {

/// Goes on to `end` in a curve that leaves and arrives downwards.
void swoopTo(Route& route, QPointF end);

/// Goes on through points that are each straight across or along from the last, with round corners.
void turnThrough(Route& route, const QList<QPointF>& corners);

Route moved(Route route, QPointF offset);

/// Takes out the dip and rise that dot gives a flat edge to make it leave and arrive downwards.
void keepFalling(Route& route);

} // namespace passlens
