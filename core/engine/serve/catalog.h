#pragma once

#include "core/model/catalog.h"
#include "core/model/formats/reading.h"

namespace passlens {

/// Uses standard output, as `takePrintedOutput` needs it.
Catalog listPasses(const LoadOptions& options);

} // namespace passlens
