#pragma once

#include <QString>

namespace passlens {

/// What the process has written to standard output and error since the last call. Both must be
/// one file, opened to append; see core/protocol/process.h.
QString takePrintedOutput();

} // namespace passlens
