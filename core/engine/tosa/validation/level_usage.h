#pragma once

#include "core/engine/tosa/tosa.h"

#include <map>

namespace passlens {

/// Maps each quantity of an op that exceeds level 8K to the message of its violation.
std::map<QString, QString> violationsOf(mlir::Operation* op);

} // namespace passlens
