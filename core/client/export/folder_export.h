#pragma once

#include "core/client/export/exporter.h"

namespace passlens {

/// Writes each step that is over and has IR, and returns their number. As LLVM IR, only the
/// steps that can be translated are written.
///
/// The folder keeps a list of the files that Passlens wrote there. Those of an earlier export are
/// replaced or removed, unless they have been changed since. No other file is touched, nor any of
/// `inputs`: if one is in the way, or anything fails, the folder stays as it was.
Task<Result<int>> exportAllSteps(std::shared_ptr<Session> session, ExportOptions options,
                                 QString folder, QStringList inputs);

} // namespace passlens
