#pragma once

#include <QByteArray>

#include <functional>

namespace passlens {

/// Takes out of a log what saving it has added: colour codes, zero bytes and a prefix on each line.
/// The lines keep their numbers, and any other text is returned as it is. `nowAndThen` is called
/// every few megabytes.
QByteArray cleanedLog(const QByteArray& text, const std::function<void()>& nowAndThen = {});

} // namespace passlens
