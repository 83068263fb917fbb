#include "core/client/files/document.h"

#include "core/client/files/outputs.h"

#include <QDir>
#include <QFileInfo>

namespace passlens {

Document::Document() {
  // A program may save in several writes, or by removing the file and making it again.
  diskDebounce_.setSingleShot(true);
  diskDebounce_.setInterval(150);
  connect(&diskDebounce_, &QTimer::timeout, this, &Document::followDisk);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &diskDebounce_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
    if (watcher_.files().isEmpty())
      diskDebounce_.start();
  });
}

Result<> Document::open(const QString& path) {
  auto source = readSource(path);
  if (!source)
    return source.error();
  settle(path, std::move(*source));
  emit opened();
  emit stateChanged();
  return {};
}

void Document::openOrAdopt(const QString& path, const QByteArray& bytes) {
  const auto onDisk = QFileInfo(path).isFile() ? readSource(path) : Error();
  const bool isThere = onDisk && onDisk->bytes == bytes;
  settle(path, isThere ? *onDisk : Source{bytes}, !isThere);
  emit opened();
  emit stateChanged();
}

void Document::openWithEdits(const QString& path, const QByteArray& text,
                             const std::function<bool(const Source&)>& isStale) {
  const auto onDisk = path == "-" ? Source() : readSource(path);
  settle(path, onDisk ? *onDisk : Source());
  source_ = {text, saved_.markedEncoding};
  isEdited_ = text != saved_.bytes;
  if (!onDisk)
    disk_ = Disk::Unreadable;
  else if (isEdited_ && hasFile() && isStale(saved_))
    disk_ = Disk::ChangedUnderEdits;
  emit opened();
  emit stateChanged();
}

QString Document::fileName() const {
  return path_ == "-" ? "<stdin>" : QFileInfo(path_).fileName();
}

QString Document::stem() const {
  const QFileInfo file(path_ == "-" ? "stdin" : path_);
  return (hasFile() || isAdopted_ ? file.dir() : QDir::current()).filePath(file.completeBaseName());
}

bool Document::hasFile() const {
  return isOpen() && !isAdopted_ && path_ != "-" && !path_.startsWith(':') &&
         !QFileInfo(path_).isDir();
}

void Document::edit(const QByteArray& text) {
  if (text == source_.bytes)
    return;
  source_ = {text, source_.markedEncoding};
  isEdited_ = text != saved_.bytes;
  emit textChanged();
  emit stateChanged();
}

Result<> Document::saveAs(const QString& path) {
  if (auto written = writeFile(path, source_.encoded()); !written)
    return written;
  settle(path, source_);
  emit stateChanged();
  return {};
}

Result<> Document::reload() {
  auto source = readSource(path_);
  if (!source)
    return source.error();
  settle(path_, std::move(*source));
  emit textChanged();
  emit stateChanged();
  return {};
}

void Document::settle(const QString& path, Source source, bool isAdopted) {
  isAdopted_ = isAdopted;
  path_ = path == "-" ? path : QDir::cleanPath(QFileInfo(path).absoluteFilePath());
  source_ = std::move(source);
  saved_ = source_;
  isEdited_ = false;
  disk_ = Disk::InStep;
  diskDebounce_.stop();
  watch();
}

void Document::watch() {
  if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
    watcher_.removePaths(watched);
  const QFileInfo file(path_);
  if (hasFile() && file.isFile())
    watcher_.addPath(path_);
  if (hasFile() && file.dir().exists() && (file.isFile() || !file.exists()))
    watcher_.addPath(file.absolutePath());
}

void Document::followDisk() {
  watch();
  const auto onDisk = readSource(path_);
  if (!onDisk) {
    disk_ = Disk::Unreadable;
  } else if (onDisk->isSameAs(saved_)) {
    disk_ = Disk::InStep;
  } else if (isEdited_ && source_.bytes != onDisk->bytes) {
    disk_ = Disk::ChangedUnderEdits;
  } else {
    settle(path_, *onDisk);
    emit textChanged();
  }
  emit stateChanged();
}

} // namespace passlens
