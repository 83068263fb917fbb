#pragma once

#include "core/model/common/result.h"
#include "core/model/ir/op_details.h"
#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

Result<OpDetails> detailsOf(OpId id, const Snapshot& snapshot, const Lineage& lineage,
                            const QString& ownFile);

} // namespace passlens
