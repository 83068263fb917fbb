#pragma once

#include <QLocale>
#include <QString>

namespace passlens {

/// Formats a number as "5,367". Messages are in English, so their numbers are too.
inline QString grouped(qint64 number) {
  return QLocale(QLocale::English).toString(number);
}

/// Formats a count with its noun, as "1 op" or "5,367 ops".
inline QString counted(qint64 count, const char* noun) {
  return grouped(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// Formats a change as "+15" or "-3". Returns an empty string for 0.
inline QString signedText(qint64 change) {
  return change == 0 ? "" : (change > 0 ? "+" : "") + grouped(change);
}

/// Formats a time as "0.4 ms", "12 ms" or "3.1 s".
inline QString duration(double milliseconds) {
  if (milliseconds >= 1000)
    return QString::number(milliseconds / 1000, 'f', 1) + " s";
  return QString::number(milliseconds, 'f', milliseconds < 10 ? 1 : 0) + " ms";
}

/// Turns an error message, which starts in lower case and has no full stop, into a sentence.
inline QString sentence(const QString& message) {
  return message.left(1).toUpper() + message.mid(1) + '.';
}

} // namespace passlens
