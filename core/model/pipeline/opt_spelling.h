#pragma once

#include "core/model/pipeline/pipeline.h"

namespace passlens {

/// Renames one of Passlens's own passes to its mlir-opt equivalent. Other passes are unchanged.
PassSpec inOptSpelling(PassSpec pass);
/// Formats the passes for `mlir-opt --pass-pipeline`. Passlens's own passes get the names of their
/// mlir-opt equivalents, and a preset's validation is left out.
QString optPipelineOf(const QList<PassSpec>& passes);

/// Says why `mlir-opt` would behave differently on `optPipelineOf(passes)`, if it would.
QString optCaveatOf(const QList<PassSpec>& passes);

/// Reverses `inOptSpelling`.
PassSpec inOwnSpelling(PassSpec pass);

} // namespace passlens
