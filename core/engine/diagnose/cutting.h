#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/cut.h"

namespace passlens {

/// The module without the ops `removed`. `Cut::arguments` are those of the function `entry`.
Cut cutOf(mlir::ModuleOp module, const QList<OpId>& removed, const QString& entry,
          const Lineage& lineage);

} // namespace passlens
