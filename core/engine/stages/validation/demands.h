#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/demands.h"

#include <map>

namespace passlens {

/// Of the TOSA ops in `root`, which verify; without those in its regions, unless it is a module.
Demands demandsOf(mlir::Operation* root, const TargetChoice& choice, const Lineage& lineage);

/// The quantities of one op that are over level 8K, each with its violation in words.
std::map<QString, QString> violationsOf(mlir::Operation* op);

} // namespace passlens
