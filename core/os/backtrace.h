#pragma once

#include <QStringList>

namespace passlens {

QString demangled(const QString& symbol);

/// Turns the lines of backtrace_symbols into "function in library", or "library+offset" for a
/// frame that has no exported name.
QStringList readableBacktrace(const QStringList& rawFrames);

} // namespace passlens
