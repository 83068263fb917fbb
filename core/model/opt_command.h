#pragma once

#include "core/model/formats/reading.h"
#include "core/model/opt_script.h"

namespace passlens {

/// Reads whatever a user gives as a pipeline: what `parsePipeline` takes, a flag for each pass, or
/// a pasted command, through any `mlir-opt | mlir-opt`.
Result<OptCommand> parseOptCommand(const QString& text);

/// A command line for a POSIX shell that runs `passes` on `file`.
QString optCommandOf(const QString& file, const QList<PassSpec>& passes,
                     const QStringList& tool = {"mlir-opt-22"});

/// The command that runs a reproducer.
QString reproducerCommandOf(const QString& file, const QStringList& tool = {"mlir-opt-22"});
/// The program and the flags that read a file as a run did.
QStringList optToolFor(const LoadOptions& options, const Reading& reading);

} // namespace passlens
