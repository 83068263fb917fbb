#pragma once

#include <QTemporaryDir>

namespace passlens::test {

/// Throws if there is no such file.
QByteArray contentOf(const QString& path);
/// The text of one of resources/examples.
QByteArray example(const QString& name);
/// The text of one of tests/cases.
QByteArray knownCase(const QString& name);

class Scratch : public QTemporaryDir {
public:
  /// Returns the file's path.
  QString write(const QString& name, const QByteArray& content) const;
};

} // namespace passlens::test
