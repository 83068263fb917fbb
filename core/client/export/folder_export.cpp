#include "core/client/export/folder_export.h"

#include "core/client/files/files.h"
#include "core/client/files/outputs.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <cstdio>

namespace passlens {
namespace {

constexpr const char* listName = ".passlens-export.json";

/// Returns an empty string for anything but a readable regular file.
QString sha256Of(const QString& path) {
  const QFileInfo kind(path);
  QFile file(path);
  QCryptographicHash hash(QCryptographicHash::Sha256);
  return kind.isFile() && !kind.isSymLink() && file.open(QIODevice::ReadOnly) && hash.addData(&file)
             ? hash.result().toHex()
             : QString();
}

/// Returns the listed files that are still as Passlens wrote them, with their `sha256` and `step`.
QJsonObject ownFilesIn(const QDir& folder) {
  QFile list(folder.filePath(listName));
  const QJsonObject listed = QFileInfo(list).isFile() && list.open(QIODevice::ReadOnly)
                                 ? QJsonDocument::fromJson(list.readAll())["files"].toObject()
                                 : QJsonObject();
  QJsonObject own;
  for (const QString& name : listed.keys())
    if (const QString hash = name.contains('/') ? "" : sha256Of(folder.filePath(name));
        !hash.isEmpty() && listed[name]["sha256"] == hash)
      own[name] = listed[name];
  return own;
}

/// Steps are written to a hidden folder, and moved into place once all are there.
struct Staging {
  QDir folder;
  QStringList inputs;
  QTemporaryDir hidden{folder.filePath(".passlens-XXXXXX")};
  /// Maps each file's name to the name and fingerprint of its step.
  QMap<QString, QString> written;
  /// Holds the name and fingerprint of every step of the run.
  QSet<QString> steps;

  Result<int> moveIntoPlace() const {
    const QJsonObject earlier = ownFilesIn(folder);
    QJsonObject files;
    QStringList stale;
    for (const QString& name : earlier.keys()) {
      // An earlier export of the same step in another format is kept.
      if (steps.contains(earlier[name]["step"].toString()))
        files[name] = earlier[name];
      else if (!written.contains(name))
        stale += folder.filePath(name);
    }
    QStringList touched = stale;
    for (const QString& name : written.keys()) {
      const QString hash = sha256Of(hidden.filePath(name));
      const QFileInfo old(folder.filePath(name));
      if ((old.exists() || old.isSymLink()) && !earlier.contains(name) &&
          sha256Of(old.filePath()) != hash)
        return cannot("write", old.filePath(),
                      "it is there already, and is not as an earlier export left it; move it, or "
                      "choose another folder");
      files[name] = QJsonObject{{"sha256", hash}, {"step", written[name]}};
      touched += old.filePath();
    }
    if (auto apart = checkOutputs(touched, inputs); !apart)
      return apart.error();
    const QJsonDocument list(QJsonObject{{"version", 1}, {"files", files}});
    if (auto listed = writeFile(hidden.filePath(listName), list.toJson()); !listed)
      return listed.error();
    for (const QString& path : stale)
      if (!QFile::remove(path))
        return cannot("remove", path, qt_error_string());
    for (const QString& name : written.keys() + QStringList{listName})
      if (std::rename(QFile::encodeName(hidden.filePath(name)).constData(),
                      QFile::encodeName(folder.filePath(name)).constData()) != 0)
        return cannot("write", folder.filePath(name), qt_error_string());
    return static_cast<int>(written.size());
  }
};

} // namespace

Task<Result<int>> exportAllSteps(std::shared_ptr<Session> session, ExportOptions options,
                                 QString folder, QStringList inputs) {
  if (!QDir().mkpath(folder))
    co_return Error{QString("cannot make the folder '%1': %2").arg(folder, qt_error_string())};
  const auto staging = std::make_shared<Staging>(QDir(folder), inputs);
  if (!staging->hidden.isValid())
    co_return cannot("write to", folder, staging->hidden.errorString());

  EngineWorker layouts;
  Error lastRefusal{"no step has IR", Fault::Ir};
  for (StepIndex step; step.value < session->steps().size() && session->steps()[step.value].hasIr;
       step = step.next()) {
    const QString name = exportNameOf(session->plan(), step, options.format);
    const QString identity = QFileInfo(name).completeBaseName() + ' ' +
                             QString::number(session->steps()[step.value].fingerprint, 16);
    staging->steps += identity;
    const Result<> written = co_await writeInBackground(
        staging->hidden.filePath(name), co_await exportedBytes(session, step, options, layouts));
    if (written) {
      staging->written[name] = identity;
      continue;
    }
    lastRefusal = written.error();
    lastRefusal.message.replace(staging->hidden.path(), staging->folder.path());
    if ((options.format != ExportFormat::Llvm && !isCompiled(options.format)) ||
        lastRefusal.fault != Fault::Ir)
      co_return lastRefusal;
  }
  if (staging->written.isEmpty())
    co_return lastRefusal;
  co_return co_await inBackground([staging] {
    const Result<int> count = staging->moveIntoPlace();
    staging->hidden.remove();
    return count;
  });
}

} // namespace passlens
