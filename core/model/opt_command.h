#pragma once

#include "core/model/formats/reading.h"
#include "core/model/pipeline.h"

#include <functional>

namespace passlens {

/// What a pasted `mlir-opt` command line asks for.
struct OptCommand {
  Pipeline pipeline;
  /// Flags that name no pass, such as `--mlir-print-ir-after-all`.
  QStringList ignoredFlags;
};

/// Reads a command line as a shell would, without running anything: `--pass-pipeline=...` or a
/// flag for each pass, through any `mlir-opt | mlir-opt`. A pipeline on its own is accepted too.
Result<OptCommand> parseOptCommand(const QString& text,
                                   const std::function<bool(const QString&)>& isPass);

/// A command line for a POSIX shell that runs `passes` on `file`.
QString optCommandOf(const QString& file, const QList<PassSpec>& passes,
                     const QStringList& tool = {"mlir-opt-22"});

/// The command that runs a reproducer.
QString reproducerCommandOf(const QString& file, const QStringList& tool = {"mlir-opt-22"});
/// The program and the flags that read a file as a run did.
QStringList optToolFor(const LoadOptions& options, const Reading& reading);

} // namespace passlens
