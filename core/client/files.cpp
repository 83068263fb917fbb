#include "core/client/files.h"

#include "core/model/size_limits.h"
#include "core/model/tensor/npy.h"

#include <QDirIterator>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace passlens {
namespace {

constexpr qint64 largestCopied = 16 << 20;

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

/// The files of --mlir-print-ir-tree-dir as one log. A name starts with its pass's number in each
/// pipeline around it, as in "1_0_cse.mlir".
Result<QByteArray> readDumpTree(const QString& folder) {
  static const QRegularExpression numbered(R"(^((?:\d+_)+).*\.mlir$)");
  // So that a folder that is no such tree is refused quickly.
  constexpr int mostOtherFiles = 1000;
  std::vector<std::pair<std::vector<int>, QString>> files;
  QDirIterator entries(folder, QDir::Files, QDirIterator::Subdirectories);
  for (int others = 0; others < mostOtherFiles && entries.hasNext();) {
    const QString path = entries.next();
    std::vector<int> numbers;
    for (const QString& number :
         numbered.match(entries.fileName()).captured(1).split('_', Qt::SkipEmptyParts))
      numbers.push_back(number.toInt());
    if (numbers.empty())
      ++others;
    else
      files.emplace_back(numbers, path);
  }
  std::ranges::sort(files);
  QByteArray log;
  for (const auto& [numbers, path] : files) {
    auto dump = readBytes(path);
    if (!dump)
      return dump;
    if (log.size() + dump->size() > most::moduleBytes)
      return cannot("read", folder, "it is over the limit of 2 GiB");
    log += *dump + '\n';
  }
  if (!log.contains("IR Dump"))
    return cannot("read", folder, "it is a folder, and not one from --mlir-print-ir-tree-dir");
  return log;
}

Result<Source> mapSource(const QFileInfo& file) {
  const QString path = file.filePath();
  const auto mapped = MappedFile::open(path);
  if (!mapped)
    return cannot("read", path, mapped.error().message);
  MappedFile::surviveTruncation();
  Source source{(*mapped)->bytes(), {}, *mapped, file.lastModified()};
  const bool isLog = source.bytes.size() > most::moduleBytes &&
                     QByteArrayView(source.bytes).first(largestCopied).contains("IR Dump ");
  if (source.bytes.size() > (isLog ? most::logBytes : most::moduleBytes))
    return cannot("read", path,
                  isLog ? "it is over the limit of 16 GiB for a log"
                        : "it is over the limit of 2 GiB");
  return source;
}

Result<Source> copySource(const QString& path) {
  const auto bytes = path != "-" && QFileInfo(path).isDir() ? readDumpTree(path) : readBytes(path);
  return bytes ? Result<Source>(Source{*bytes}) : bytes.error();
}

} // namespace

Error cannot(const char* verb, const QString& path, const QString& cause) {
  return {QString("cannot %1 '%2': %3").arg(verb, path, cause)};
}

QByteArray Source::encoded() const {
  if (!markedEncoding)
    return bytes;
  return QStringEncoder(*markedEncoding, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(bytes));
}

Result<Source> readSource(const QString& path) {
  const QFileInfo file(path);
  auto source = path != "-" && file.isFile() && file.size() > largestCopied ? mapSource(file)
                                                                            : copySource(path);
  if (const auto encoding =
          source ? QStringConverter::encodingForData(source->bytes) : std::nullopt)
    return Source{QString(QStringDecoder(*encoding)(source->bytes)).toUtf8(), encoding};
  return source;
}

Result<GivenInput> readInput(const QString& path) {
  const auto bytes = readBytes(path);
  if (!bytes)
    return bytes.error();
  const auto tensor = readNpy(*bytes);
  if (!tensor)
    return cannot("read", path, tensor.error().message);
  return GivenInput{path, *tensor};
}

Result<> writeFile(const QString& path, const QByteArray& bytes) {
  const QFileInfo target(path);
  if (target.isDir())
    return cannot("write", path, "it is a folder");
  // A device or a pipe must be written to, not replaced.
  if (path == "-" || (target.exists() && !target.isFile())) {
    QFile stream(path);
    const bool isOpen =
        path == "-" ? stream.open(stdout, QIODevice::WriteOnly) : stream.open(QIODevice::WriteOnly);
    if (!isOpen || stream.write(bytes) != bytes.size() || !stream.flush())
      return cannot("write", path, stream.errorString());
    return {};
  }
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly))
    return cannot("write", path, file.errorString());
  // Qt 6.4 has no message for a short write, and its commit does not notice one.
  if (file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
    return cannot("write", path, qt_error_string());
  return {};
}

} // namespace passlens
