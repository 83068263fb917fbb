#pragma once

// How an engine is started, and what it leaves behind when it dies:
//
//     passlens-engine SOCKET REPORT
//
// Both are descriptors that it inherits. Its standard output and error are one more file in memory,
// which it empties after each step, so what is left there belongs to the step that died. The
// process that is started is a supervisor: its child does the work, and it ends as that child did,
// once it has killed whatever the child left running. On a crash the engine writes one of the
// headlines below to REPORT, and then the frames of its stack.

#include <QString>

#include <csignal>

namespace passlens::os {

inline constexpr const char* crashedRunning = "running\n";
inline constexpr const char* crashedAnswering = "answering\n";

/// A report may end in lines that start with this, of which the last is the most complete. Their
/// fields, with tabs between them, are the tries so far, `Work::isUnderWay`, the RewriteKind, the
/// op's id, line, column and name, and MLIR's name of the pattern.
inline constexpr const char* workLine = "work\t";
/// Asks an engine that is taking too long to write those lines, and end.
inline constexpr int reportAndEndSignal = SIGUSR1;
/// Tells the supervisor to kill the engine and all that it started.
inline constexpr int endSignal = SIGTERM;

/// The engine's exit code when an allocation fails.
inline constexpr int outOfMemoryExit = 77;
/// The engine's exit code when the sandbox refuses a call. The report then describes the call.
inline constexpr int refusedCallExit = 78;

/// Reads up to 16 MiB of an engine's in-memory output or report file, and empties the file.
QString takeText(int descriptor);

} // namespace passlens::os
