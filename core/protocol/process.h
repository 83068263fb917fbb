#pragma once

// How an engine is started, and what it leaves behind when it dies:
//
//     passlens-engine SOCKET REPORT
//
// Both are descriptors that it inherits. Its standard output and error are one more file in
// memory, which it empties after each step; so what is left there belongs to the step that died.
// On a crash it writes one of the headlines below to REPORT, and then the frames of its stack.

#include <QString>

namespace passlens::protocol {

inline constexpr const char* crashedRunning = "running\n";
inline constexpr const char* crashedAnswering = "answering\n";

/// The engine's exit code when an allocation fails.
inline constexpr int outOfMemoryExit = 77;

/// Reads one of the files in memory, up to 16 MiB of it, and empties it.
QString takeText(int descriptor);

} // namespace passlens::protocol
