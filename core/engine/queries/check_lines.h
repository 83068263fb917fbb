#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/run/input_info.h"
#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

/// Runs LLVM's FileCheck on a step, as a RUN line of `test` would. Returns an error for each CHECK
/// line that fails, at the op that it missed, or one remark if the RUN line cannot be followed.
QList<Diagnostic> runCheckLines(const QByteArray& test, const RunLine& command,
                                const Snapshot& step, const Lineage& lineage);

} // namespace passlens
