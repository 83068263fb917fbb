#pragma once

#include "core/client/async/task.h"
#include "core/model/common/result.h"

namespace passlens {

/// Runs `passlens record` on a command, in the folder of `path`. Returns the command's exit code if
/// a recording was written. Cancelling the task ends the command.
Task<Result<int>> recordInBackground(QStringList command, QString path);

} // namespace passlens
