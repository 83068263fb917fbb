#pragma once

#include <QString>

#include <optional>

namespace passlens::os {

qint64 physicalMegabytes();

/// Returns "SIGSEGV", or "signal 40" for a signal without a name.
QString nameOfSignal(int signal);

/// Returns the descriptor of this process that a name such as "-" or /dev/stdout refers to.
std::optional<int> descriptorNamed(QString path);

/// Lowers the priority of the calling thread, and of the threads that it starts later.
void lowerThreadPriority();

/// Makes `free` keep its memory for the next `malloc`, up to blocks of 32 MiB.
void keepFreedMemory();

/// Call this in a new process, to have it killed when the thread that started it ends.
void dieWithParent();

} // namespace passlens::os
