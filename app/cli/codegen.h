#pragma once

#include "core/client/files/workspace.h"
#include "core/model/codegen/timing.h"

#include <CLI/CLI.hpp>
#include <QJsonObject>

namespace passlens::cli {

/// Holds --opt-level and --cpu.
struct CodegenRequest {
  std::optional<int> optLevel;
  std::optional<std::string> cpu;

  void declare(CLI::App& command);
  /// Each option that is given replaces the workspace's own.
  CodegenOptions over(const std::optional<Workspace>& workspace) const;
};

/// Adds `ms`, `runs`, `spread` and `finished_lowering`, with a prefix. Without times they are null.
void describe(QJsonObject& object, const Timing& timing, const QString& prefix = {});

} // namespace passlens::cli
