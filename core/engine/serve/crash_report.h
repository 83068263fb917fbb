#pragma once

namespace passlens {

/// Installs handlers that report a crash or a hang to `descriptor`, with the pattern and op at
/// work, and that end the process with `os::outOfMemoryExit` when an allocation fails.
void reportFailuresTo(int descriptor);

} // namespace passlens
