#pragma once

#include <QTemporaryDir>

namespace passlens::test {

/// Throws if there is no such file.
QByteArray contentOf(const QString& path);
/// The text of one of resources/examples.
QByteArray example(const QString& name);
/// The text of one of tests/cases.
QByteArray knownCase(const QString& name);

inline QString pathOfCase(const QString& file) {
  return CASES "/" + file;
}

class Scratch : public QTemporaryDir {
public:
  /// Returns the file's path.
  QString write(const QString& name, const QByteArray& content) const;
  /// Writes a shell script that can be executed.
  QString script(const QString& name, const QByteArray& commands) const;
};

} // namespace passlens::test
