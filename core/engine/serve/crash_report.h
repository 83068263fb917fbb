#pragma once

namespace passlens {

/// From now on a crash writes its report to `descriptor`, and a failed allocation ends the
/// process with `protocol::outOfMemoryExit`.
void reportCrashesTo(int descriptor);

/// Gives the calling thread its headline in the report, and a stack on which to report that its
/// own ran out.
void prepareThreadForCrash(const char* headline);

} // namespace passlens
