#pragma once

#include "core/client/exporter.h"

namespace passlens {

/// Writes each step that is over and has IR, and replies with their number. As LLVM IR, only the
/// steps that can be translated are written.
///
/// The folder keeps a list of the files that Passlens wrote there. Those of an earlier export are
/// replaced or removed, unless they have been changed since. No other file is touched, nor any of
/// `inputs`: if one is in the way, or anything fails, the folder stays as it was.
void exportAllSteps(const std::shared_ptr<Session>& session, const ExportOptions& options,
                    const QString& folder, const QStringList& inputs, const Wanted& wanted,
                    const Reply<int>& reply);

} // namespace passlens
