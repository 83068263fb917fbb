#include "core/client/files/files.h"

#include "core/client/files/dump_folder.h"
#include "core/model/common/size_limits.h"

#include <QFile>
#include <QFileInfo>

namespace passlens {
namespace {

/// A larger file is shared with the engines, and not sent to each.
constexpr qint64 largestSent = 16 << 20;

Result<Source> mapSource(const QString& path, qint64 size) {
  const bool isInPlace = size > most::moduleBytes;
  if (isInPlace) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
      return cannot("read", path, file.errorString());
    if (!file.read(largestSent).contains("IR Dump "))
      return cannot("read", path, "it is over the limit of 2 GiB");
    if (size > most::logBytes)
      return cannot("read", path, "it is over the limit of 16 GiB for a log");
    MappedFile::surviveTruncation();
  }
  const auto mapped = isInPlace ? MappedFile::open(path) : MappedFile::copyOf(path);
  if (!mapped)
    return cannot("read", path, mapped.error().message);
  return Source{(*mapped)->bytes(), {}, *mapped, isInPlace, {path}};
}

Result<Source> readUndecoded(const QString& path) {
  const QFileInfo file(path);
  if (path != "-" && file.isDir())
    return readDumpFolder(path);
  if (path != "-" && file.isFile() && file.size() > largestSent)
    return mapSource(path, file.size());
  const auto bytes = readBytes(path);
  return bytes ? Result<Source>({.bytes = *bytes, .files = {path}}) : bytes.error();
}

} // namespace

Result<QByteArray> readBytes(const QString& path) {
  QFile file(path);
  if (path != "-" && QFileInfo(path).isDir())
    return cannot("read", path, "it is a folder");
  if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
    return cannot("read", path, file.errorString());
  QByteArray bytes;
  // A pipe or a device has no size to ask for.
  while (std::max<qint64>(file.size(), bytes.size()) <= most::moduleBytes) {
    const QByteArray part = file.read(std::max<qint64>(file.bytesAvailable(), 1 << 20));
    if (file.error() != QFile::NoError)
      return cannot("read", path, file.errorString());
    if (part.isEmpty())
      return bytes;
    bytes += part;
  }
  return cannot("read", path, "it is over the limit of 2 GiB");
}

Error cannot(const char* verb, const QString& path, const QString& cause) {
  return {QString("cannot %1 '%2': %3").arg(verb, path, cause)};
}

QByteArray Source::encoded() const {
  if (!markedEncoding)
    return bytes;
  return QStringEncoder(*markedEncoding, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(bytes));
}

Result<Source> readSource(const QString& path) {
  auto source = readUndecoded(path);
  if (const auto encoding =
          source ? QStringConverter::encodingForData(source->bytes) : std::nullopt) {
    const Source decoded{.bytes = QString(QStringDecoder(*encoding)(source->bytes)).toUtf8(),
                         .markedEncoding = encoding,
                         .files = source->files};
    if (source->isInPlace && source->mapped->hasChanged())
      return cannot("read", path, "another program was writing to it");
    return decoded;
  }
  return source;
}

} // namespace passlens
