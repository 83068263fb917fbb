#pragma once

#include "core/engine/load/loader.h"
#include "core/model/diagnostic.h"

#include <optional>

namespace passlens {

/// An error for an attribute of TOSA's that MLIR 22 has ignored in reading `source`, if there is
/// one. The file then verifies, but may not compute what it says.
std::optional<Diagnostic> findIgnoredAttribute(const LoadedModule& loaded,
                                               const QByteArray& source);

} // namespace passlens
