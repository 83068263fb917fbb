#pragma once

#include <QString>

namespace passlens {

/// Returns the text at a place such as "net.py:12:8", or nothing if that file is not there. A path
/// is also looked for beside `input`, since a log is often made on another machine.
QString codeAt(const QString& place, const QString& input);

} // namespace passlens
