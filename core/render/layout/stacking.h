#pragma once

#include "core/render/layout/cutting.h"
#include "core/render/layout/piece.h"

namespace passlens {

/// Places the members of a group, whose boxes have their sizes, and routes their edges, all from
/// (0, 0). The pieces go one under the other, and a very long stack goes on in further columns.
/// Returns the size of the whole.
QSizeF stackUp(const Partition& partition, const Arrange& arrange, Scene& scene);

} // namespace passlens
