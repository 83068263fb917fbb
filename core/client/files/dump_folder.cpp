#include "core/client/files/dump_folder.h"

#include "core/model/common/size_limits.h"
#include "core/model/log/dumps.h"

#include <QDirIterator>

namespace passlens {
namespace {

struct DumpFile {
  QString compilation;
  std::vector<qint64> numbers;
  QString name;
  QString path;

  auto operator<=>(const DumpFile& other) const {
    return std::tuple(compilation.toStdString(), numbers, path.toStdString()) <=>
           std::tuple(other.compilation.toStdString(), other.numbers, other.path.toStdString());
  }
  bool operator==(const DumpFile&) const = default;
};

bool hasHeader(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) && file.read(1 << 20).contains(" IR Dump ");
}

/// IREE's phases are named like "model.6.flow.mlir", and tt-mlir's files like "6_flow.mlir". With
/// --mlir-print-ir-tree-dir, a name has a number for each pipeline around the pass: "1_0_cse.mlir".
std::optional<DumpFile> numberedFileAt(const QDir& top, const QFileInfo& file) {
  static const QRegularExpression numbered(
      R"(^(?|(.+)\.(\d+)\.([^.]+)|()((?:\d+_)+)(.*)|(\D*?)[._ -]?(\d+)[._ -]?(.*))\.mlir$)");
  const auto match = numbered.match(file.fileName());
  if (!match.hasMatch())
    return std::nullopt;
  // The folders of a tree are the ops of one compilation.
  const QString folder = top.relativeFilePath(file.path());
  const bool isOfTree = match.captured(2).endsWith('_') && hasHeader(file.filePath());
  const QString group =
      isOfTree ? folder.section('/', 0, 0) : QDir::cleanPath(folder + '/' + match.captured(1));
  DumpFile dump{group,
                {},
                match.captured(3).isEmpty() ? file.completeBaseName() : match.captured(3),
                file.filePath()};
  for (const QString& number : match.captured(2).split('_', Qt::SkipEmptyParts))
    dump.numbers.push_back(number.toLongLong());
  return dump;
}

/// Prefers logs, since XLA writes them beside other files that have numbers.
std::vector<DumpFile> dumpFilesIn(const QDir& folder) {
  // This limit lets a folder that has no dumps be refused quickly.
  constexpr int mostOtherFiles = 1000;
  std::vector<DumpFile> logs;
  std::vector<DumpFile> numbered;
  QDirIterator entries(folder.path(), QDir::Files, QDirIterator::Subdirectories);
  for (int others = 0;
       entries.hasNext() && (others < mostOtherFiles || !logs.empty() || !numbered.empty());) {
    const QFileInfo file = entries.nextFileInfo();
    if (file.suffix() == "log" && hasHeader(file.filePath()))
      logs.push_back({folder.relativeFilePath(file.filePath()).chopped(4).remove(".mlir-passes"),
                      {},
                      {},
                      file.filePath()});
    else if (const auto dump = numberedFileAt(folder, file))
      numbered.push_back(*dump);
    else
      ++others;
  }
  std::vector<DumpFile> files = logs.empty() ? numbered : logs;
  std::ranges::sort(files);
  return files;
}

} // namespace

Result<Source> readDumpFolder(const QString& folder) {
  Source log;
  std::optional<QString> compilation;
  for (const DumpFile& file : dumpFilesIn(folder)) {
    const auto dump = readSource(file.path);
    if (!dump)
      return dump.error();
    if (!dump->isText())
      return cannot("read", file.path, "a dump in a folder must be text");
    if (log.bytes.size() + dump->bytes.size() > most::moduleBytes)
      return cannot("read", folder, "it is over the limit of 2 GiB");
    log.files += file.path;
    if (std::exchange(compilation, file.compilation) != file.compilation)
      log.bytes.append(QByteArrayView(compilationMark))
          .append(file.compilation.simplified().toUtf8()) += '\n';
    if (!dump->bytes.contains(" IR Dump "))
      log.bytes += headerOfFile(file.name);
    log.bytes.append(QByteArrayView(dump->bytes)).append(dump->bytes.endsWith('\n') ? "" : "\n");
  }
  if (log.files.isEmpty())
    return cannot("read", folder,
                  "it is a folder, and has no logs of passes and no numbered .mlir files");
  return log;
}

} // namespace passlens
