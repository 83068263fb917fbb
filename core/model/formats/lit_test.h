#pragma once

#include <QByteArray>
#include <QString>

#include <optional>

namespace passlens {

/// Writes a lit test that runs `command` on `input`. Its CHECK lines match `output`, whatever the
/// values are called. Without an output, the test only needs the command to succeed.
QByteArray litTestOf(const QString& command, const QByteArray& input,
                     const std::optional<QByteArray>& output);

} // namespace passlens
