#pragma once

#include "core/model/result.h"

namespace passlens {

/// From now on, for good, every thread of this process can only compute, allocate, start threads,
/// print, and talk to the client. Any other system call is described on `report`, and ends the
/// process with `protocol::refusedCallExit`.
Result<> enterSandbox(int socket, int report);

} // namespace passlens
