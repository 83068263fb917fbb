#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/cut.h"

namespace passlens {

/// `entry` names the function whose arguments are to be told.
Cut cutOf(mlir::ModuleOp module, const QList<OpId>& removed, const QString& entry,
          const Lineage& lineage);

} // namespace passlens
