#pragma once

#include "core/model/codegen/timing.h"

#include <CLI/CLI.hpp>
#include <QJsonObject>

namespace passlens::cli {

/// Declares --opt-level and --cpu.
void declareCodegen(CLI::App& command, CodegenOptions& options);

/// Adds `ms`, `runs`, `spread` and `finished_lowering`, with a prefix. Without times they are null.
void describe(QJsonObject& object, const Timing& timing, const QString& prefix = {});

} // namespace passlens::cli
