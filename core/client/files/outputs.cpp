#include "core/client/files/outputs.h"

#include "core/client/files/files.h"
#include "core/os/system.h"

#include <QDir>
#include <QSaveFile>

#include <map>
#include <unistd.h>

namespace passlens {
namespace {

/// Returns a key that all names of a file share, even if it is new. A device or pipe has none.
QString identityOf(const QString& path, int standardStream) {
  const auto version = path == "-" ? FileVersion::of(standardStream) : FileVersion::of(path);
  if (version)
    return version->isRegular ? QString("%1:%2").arg(version->device).arg(version->inode) : "";
  const QFileInfo file(path);
  return path == "-" ? "" : QDir(file.dir().canonicalPath()).filePath(file.fileName());
}

QString numberedPath(const QString& stem, int number, const QString& suffix) {
  return stem + (number > 1 ? QString("-%1").arg(number) : "") + suffix;
}

bool isTaken(const QString& path) {
  const QFileInfo file(path);
  return file.exists() || file.isSymLink();
}

bool holds(const QString& path, const QByteArray& bytes) {
  QFile file(path);
  return QFileInfo(path).isFile() && file.size() == bytes.size() &&
         file.open(QIODevice::ReadOnly) && file.readAll() == bytes;
}

} // namespace

Result<> checkOutputs(const QStringList& outputs, const QStringList& inputs) {
  std::map<QString, QString> taken;
  for (const QString& input : inputs)
    if (input == "-" || QFileInfo::exists(input))
      taken[identityOf(input, STDIN_FILENO)] =
          input == "-" ? "standard input" : "the input '" + input + '\'';
  taken.erase("");
  for (const QString& output : outputs) {
    const QString identity = identityOf(output, STDOUT_FILENO);
    if (const auto other = taken.find(identity); other != taken.end())
      return Error{QString("%1 is the same file as %2, which would be lost")
                       .arg(output == "-" ? "standard output" : "the output '" + output + '\'',
                            other->second)};
    if (!isStream(output) && !identity.isEmpty())
      taken[identity] = "the output '" + output + '\'';
  }
  return {};
}

bool isStream(const QString& path) {
  const QFileInfo file(path);
  return os::descriptorNamed(path) || (file.exists() && !file.isFile() && !file.isDir());
}

Result<> writeFile(const QString& path, const QByteArray& bytes) {
  if (QFileInfo(path).isDir() && path != "-")
    return cannot("write", path, "it is a folder");
  const auto mapped = MappedFile::behind(bytes);
  const auto isStale = [&] { return mapped && mapped->hasChanged(); };
  const Error stale =
      cannot("write", path, "the log has changed on disk, and was too large to keep a copy of");
  if (isStale())
    return stale;
  if (isStream(path)) {
    std::fflush(nullptr);
    QFile stream(path);
    // Opening the name again would lose the shell's position in the file, and its append mode.
    const auto descriptor = os::descriptorNamed(path);
    const bool isOpen = descriptor ? stream.open(*descriptor, QIODevice::WriteOnly)
                                   : stream.open(QIODevice::WriteOnly);
    if (!isOpen || stream.write(bytes) != bytes.size() || !stream.flush())
      return cannot("write", path, stream.errorString());
    return {};
  }
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly))
    return cannot("write", path, file.errorString());
  // Qt 6.4 has no message for a short write, and its commit does not notice one.
  if (file.write(bytes) != bytes.size() || !file.flush() || isStale() || !file.commit())
    return isStale() ? stale : cannot("write", path, qt_error_string());
  return {};
}

QString freePath(const QString& stem, const QString& suffix) {
  int number = 1;
  while (isTaken(numberedPath(stem, number, suffix)))
    ++number;
  return numberedPath(stem, number, suffix);
}

Result<QString> writeNewFile(const QString& stem, const QString& suffix, const QByteArray& bytes) {
  for (int number = 1;; ++number) {
    const QString path = numberedPath(stem, number, suffix);
    if (holds(path, bytes))
      return path;
    if (!isTaken(path)) {
      const auto written = writeFile(path, bytes);
      return written ? Result<QString>(path) : written.error();
    }
  }
}

} // namespace passlens
