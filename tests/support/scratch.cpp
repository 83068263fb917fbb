#include "tests/support/scratch.h"

#include <stdexcept>

namespace passlens::test {

QByteArray contentOf(const QString& path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    throw std::runtime_error("cannot read " + path.toStdString());
  return file.readAll();
}

QByteArray example(const QString& name) {
  return contentOf(":/examples/" + name + ".mlir");
}

QByteArray knownCase(const QString& name) {
  return contentOf(CASES "/" + name + ".mlir");
}

QString Scratch::write(const QString& name, const QByteArray& content) const {
  QFile file(filePath(name));
  if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
    throw std::runtime_error("cannot write " + name.toStdString());
  return file.fileName();
}

QString Scratch::script(const QString& name, const QByteArray& commands) const {
  QString path = write(name, "#!/bin/sh\n" + commands + '\n');
  QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  return path;
}

} // namespace passlens::test
