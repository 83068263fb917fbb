#pragma once

#include "core/model/pipeline/catalog.h"
#include "core/model/run/input_info.h"

namespace passlens {

/// Lists the registered passes. Standard output must be captured for `takePrintedOutput`.
Catalog listPasses(const LoadOptions& options);

} // namespace passlens
