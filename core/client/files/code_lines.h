#pragma once

#include <QString>

namespace passlens {

/// Returns the first 16 MiB of a source file that a location names, or nothing if it is not there.
/// It is also looked for beside `input`, since a log is often made on another machine.
QByteArray codeIn(const QString& path, const QString& input);
/// Returns the line at a place such as "net.py:12:8".
QString codeAt(const QString& place, const QString& input);

} // namespace passlens
