#pragma once

#include <functional>
#include <optional>
#include <thread>

namespace passlens::os {

/// Adds to the report what the crashed thread was doing, or what is stuck if none crashed. It runs
/// on a thread of its own, so it may take locks. A crash waits at most two seconds for it.
using DescribeWork = std::function<void(std::optional<std::thread::id> crashed)>;

/// Installs handlers that write a report to `descriptor` on a crash or on `reportAndEndSignal`.
void reportCrashesTo(int descriptor, DescribeWork describeWork);

/// Sets the calling thread's headline in a crash report, and gives the thread an alternate signal
/// stack on which to report a stack overflow.
void prepareThreadForCrash(const char* headline);

} // namespace passlens::os
