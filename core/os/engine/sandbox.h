#pragma once

#include "core/model/common/result.h"

namespace passlens::os {

/// Permanently restricts every thread of this process to computing, allocating, starting threads,
/// printing and talking to the client. Any other system call is described on `report`, and ends the
/// process with `refusedCallExit`.
Result<> enterSandbox(int socket, int report);

} // namespace passlens::os
