#pragma once

#include "core/model/pipeline/opt_script.h"
#include "core/model/run/input_info.h"

namespace passlens {

/// Reads whatever a user gives as a pipeline: what `parsePipeline` takes, a flag for each pass, or
/// a pasted command, through any `mlir-opt | mlir-opt`.
Result<OptCommand> parseOptCommand(const QString& text);

/// Returns a command line for a POSIX shell that runs `passes` on `file`.
QString optCommandOf(const QString& file, const QList<PassSpec>& passes,
                     const QStringList& tool = {"mlir-opt-22"});

/// Returns the command line that runs a reproducer.
QString reproducerCommandOf(const QString& file, const QStringList& tool = {"mlir-opt-22"});
/// Returns the program and the flags that load a file in the same way as a run did.
QStringList optToolFor(const LoadOptions& options, const InputInfo& inputInfo);

} // namespace passlens
