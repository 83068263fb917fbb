#pragma once

#include "core/model/pipeline.h"

namespace passlens {

/// One of Passlens's own passes as its twin in mlir-opt; any other as it is.
PassSpec inOptSpelling(PassSpec pass);
/// The passes as `mlir-opt --pass-pipeline` takes them. Passlens's own are given the names of
/// their twins there, and a preset's validation is left out.
QString optPipelineOf(const QList<PassSpec>& passes);

/// Why `mlir-opt` would not do the same with `optPipelineOf(passes)`, or nothing.
QString optCaveatOf(const QList<PassSpec>& passes);

/// The reverse of `inOptSpelling`.
PassSpec inOwnSpelling(PassSpec pass);

} // namespace passlens
