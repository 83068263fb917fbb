#pragma once

#include "core/model/catalog.h"

namespace passlens {

/// Uses standard output, as `takePrintedOutput` needs it.
Catalog listPasses();

} // namespace passlens
