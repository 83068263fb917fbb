#pragma once

#include <QStringList>

namespace passlens {

/// Turns the lines of backtrace_symbols into "function in library", or "library+offset" for a
/// frame that has no exported name.
QStringList readableBacktrace(const QStringList& rawFrames);

} // namespace passlens
