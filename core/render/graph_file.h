#pragma once

#include "core/model/run/export_format.h"
#include "core/render/graph_drawing.h"

namespace passlens {

/// Returns the scale at which a scene's PNG is drawn, which is smaller for a huge scene.
qreal pngScaleOf(const Scene& scene);

/// `format` must be a graph format: SVG, PNG or DOT.
QByteArray graphFileOf(ExportFormat format, const Scene& scene, const Badges& badges,
                       const Look& look);

} // namespace passlens
