#include "core/client/files/drafts.h"

#include "core/client/files/outputs.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace passlens {
namespace {

constexpr int draftVersion = 1;

QDir draftFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/passlens/drafts";
}

QString digestOf(const Source& source) {
  return QCryptographicHash::hash(source.bytes, QCryptographicHash::Sha1).toHex();
}

/// The lock goes stale only when its process dies, never by age.
std::unique_ptr<QLockFile> lockOf(const QString& draft) {
  auto lock = std::make_unique<QLockFile>(draft + ".lock");
  lock->setStaleLockTime(0);
  return lock;
}

/// Returns an empty object unless the file is a draft.
QJsonObject readHeader(QFile& file) {
  const QJsonObject header = file.open(QIODevice::ReadOnly)
                                 ? QJsonDocument::fromJson(file.readLine(1 << 16)).object()
                                 : QJsonObject();
  return header["version"] == draftVersion ? header : QJsonObject();
}

} // namespace

Drafts::Drafts(Document& document) : document_(document) {
  disk_.setMaxThreadCount(1);
  due_.setSingleShot(true);
  due_.setInterval(200);
  connect(&due_, &QTimer::timeout, this, &Drafts::write);
  connect(&document, &Document::stateChanged, this, [this] {
    if (!document_.isEdited())
      forget();
    else if (!due_.isActive())
      due_.start();
  });
}

Drafts::~Drafts() {
  if (due_.isActive())
    write();
  disk_.waitForDone();
}

QList<Draft> Drafts::orphans() {
  QList<Draft> drafts;
  for (const QFileInfo& entry : draftFolder().entryInfoList({"*.draft"}, QDir::Files, QDir::Time)) {
    QFile file(entry.filePath());
    if (const QJsonObject header = readHeader(file);
        !header.isEmpty() && lockOf(entry.filePath())->tryLock())
      drafts += {entry.filePath(), header["path"].toString()};
  }
  return drafts;
}

Result<> Drafts::restore(const Draft& draft) {
  auto lock = lockOf(draft.file);
  QFile file(draft.file);
  const QJsonObject header = lock->tryLock() ? readHeader(file) : QJsonObject();
  if (header.isEmpty())
    return Error{"another window has taken these edits"};
  forget();
  file_ = draft.file;
  lock_ = std::move(lock);
  document_.openWithEdits(draft.path, file.readAll(),
                          [&](const Source& onDisk) { return header["base"] != digestOf(onDisk); });
  return {};
}

void Drafts::discard(const Draft& draft) {
  if (const auto lock = lockOf(draft.file); lock->tryLock())
    QFile::remove(draft.file);
}

void Drafts::forget() {
  due_.stop();
  if (lock_)
    disk_.start([file = std::exchange(file_, {}), lock = std::shared_ptr(std::move(lock_))] {
      QFile::remove(file);
    });
}

void Drafts::write() {
  if (!lock_) {
    draftFolder().mkpath(".");
    file_ = draftFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".draft");
    lock_ = lockOf(file_);
  }
  // If locking fails, so will the write, which reports why.
  if (!lock_->isLocked())
    lock_->tryLock();
  disk_.start([this, file = file_, path = document_.path(), base = document_.savedSource(),
               text = document_.source().bytes] {
    const QJsonObject header{{"version", draftVersion}, {"path", path}, {"base", digestOf(base)}};
    QMetaObject::invokeMethod(
        this,
        [this, outcome = writeFile(file, QJsonDocument(header).toJson(QJsonDocument::Compact) +
                                             '\n' + text)] { emit written(outcome); });
  });
}

} // namespace passlens
