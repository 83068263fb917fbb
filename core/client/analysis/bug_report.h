#pragma once

#include "core/client/analysis/reducer.h"

namespace passlens {

/// Returns Markdown for an issue tracker, in which the input is called reduced.mlir.
QString bugReportOf(const Reduction& reduction);

/// Writes the input. If it needs values that are in no file of the user's, they go beside it as
/// NAME.in0.npy and so on, or under names like these that are free. Returns the files of all its
/// inputs.
Result<QStringList> writeReduction(const Reduction& reduction, const QString& path);

} // namespace passlens
