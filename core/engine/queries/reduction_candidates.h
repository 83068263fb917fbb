#pragma once

#include "core/model/ir/reduction_candidate.h"
#include "core/recorder/snapshots/lineage.h"

namespace passlens {

/// Returns the module without the ops `removed`. `ReductionCandidate::arguments` describes the
/// arguments of the function `entry`.
ReductionCandidate reductionCandidateOf(mlir::ModuleOp module, const QList<OpId>& removed,
                                        const QString& entry, const QList<Shrink>& shrinks,
                                        const Lineage& lineage);

} // namespace passlens
