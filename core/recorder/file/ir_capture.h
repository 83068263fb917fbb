#pragma once

#include "core/recorder/file/known_ops.h"
#include "core/recorder/file/recording_output.h"
#include "core/recorder/rewrite_log.h"

namespace passlens {

/// Prints the first of `ops`, which must all have ids, and describes them. A part of the module is
/// printed without aliases. `log`, if given, knows which rewrite made a new op.
plrec::Blob captureIr(const TracedOps& ops, bool isPart, KnownOps& known, const RewriteLog* log,
                      RecordStorage& storage);

} // namespace passlens
