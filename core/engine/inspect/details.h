#pragma once

#include "core/engine/record/lineage.h"
#include "core/engine/record/snapshot.h"
#include "core/model/op_details.h"
#include "core/model/result.h"

namespace passlens {

Result<OpDetails> detailsOf(OpId id, const Snapshot& snapshot, const Lineage& lineage,
                            const QString& ownFile);

} // namespace passlens
