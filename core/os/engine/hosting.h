#pragma once

// A tool like mlir-opt that links this release's libMLIR can be the engine itself. The engine's
// process starts the tool's program in its place, with the engine preloaded, which takes over in
// `MlirOptMain`. It then has the tool's dialects and passes.

#include <QByteArrayList>
#include <QString>

#include <optional>

namespace passlens::os {

/// The exit code of an engine in a tool that was started only to see if that works.
inline constexpr int noHandoverExit = 79;

/// What an engine takes along into a tool.
struct Handover {
  int socket = -1;
  int crashReport = -1;
  /// The parts of the frame of the job to do.
  QByteArrayList job;
};

/// Replaces this process's program with the tool's. It returns if the tool cannot be an engine.
void continueInside(const QString& tool, const Handover& handover);

/// Returns what the engine before has handed over, and gives the tool's children a usual
/// environment.
std::optional<Handover> takeHandover();

} // namespace passlens::os
