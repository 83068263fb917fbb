#pragma once

#include "widgets/graph/graph_export.h"

namespace passlens {

/// For `ExportOptions`. Of the graph's settings the page takes the grouping and the colouring; it
/// folds bodies as usual, and has both themes.
MakeReport reportMaker(const GraphExport& settings);

} // namespace passlens
