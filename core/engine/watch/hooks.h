#pragma once

#include <QString>

namespace passlens {

/// Empty if a trial shows that Passlens sees MLIR's patterns, folds and erasures. Otherwise it says
/// what is missing.
QString checkHooks();

} // namespace passlens
