#pragma once

#include "core/engine/load/loader.h"
#include "core/model/common/diagnostic.h"

#include <optional>

namespace passlens {

/// Returns an error for a TOSA attribute that MLIR 22 ignored while reading `source`, if there is
/// one. Such a file verifies, but may not compute what it says.
std::optional<Diagnostic> findIgnoredAttribute(const LoadedModule& loaded,
                                               const QByteArray& source);

} // namespace passlens
