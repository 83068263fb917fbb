#include "core/client/folder_export.h"

#include "core/client/files.h"
#include "core/client/outputs.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <cstdio>

namespace passlens {
namespace {

constexpr const char* listName = ".passlens-export.json";

/// Empty for anything but a regular file that can be read.
QString sha256Of(const QString& path) {
  const QFileInfo kind(path);
  QFile file(path);
  QCryptographicHash hash(QCryptographicHash::Sha256);
  return kind.isFile() && !kind.isSymLink() && file.open(QIODevice::ReadOnly) && hash.addData(&file)
             ? hash.result().toHex()
             : QString();
}

/// The listed files that are still as Passlens wrote them, each with its `sha256` and `step`.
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
  /// By name, the step that each file holds.
  QMap<QString, QString> written;
  /// All the steps of the run, in the same form.
  QSet<QString> steps;

  Result<int> moveIntoPlace() const {
    const QJsonObject earlier = ownFilesIn(folder);
    QJsonObject files;
    QStringList stale;
    for (const QString& name : earlier.keys()) {
      // The same step in another format stays.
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

struct FolderExport {
  std::shared_ptr<Session> session;
  ExportOptions options;
  std::shared_ptr<Staging> staging;
  Wanted wanted;
  Reply<int> reply;
  StepIndex step;
  Error lastRefusal{"no step has IR", Fault::Ir};

  QString name() const { return exportNameOf(session->plan(), step, options.format); }

  void writeRest() {
    if (step.value < session->steps().size() && session->steps()[step.value].hasIr)
      return exportStep(
          session, step, options, staging->hidden.filePath(name()), wanted,
          [rest = *this](const Result<>& outcome) mutable { rest.goOnAfter(outcome); });
    if (staging->written.isEmpty())
      return giveUp(lastRefusal);
    inBackground(
        wanted,
        [files = staging] {
          const Result<int> count = files->moveIntoPlace();
          files->hidden.remove();
          return count;
        },
        reply);
  }

  void goOnAfter(const Result<>& outcome) {
    const QString identity = QFileInfo(name()).completeBaseName() + ' ' +
                             QString::number(session->steps()[step.value].fingerprint, 16);
    staging->steps += identity;
    if (outcome)
      staging->written[name()] = identity;
    else if (options.format == ExportFormat::Llvm && outcome.error().fault == Fault::Ir)
      lastRefusal = outcome.error();
    else
      return giveUp(outcome.error());
    step = step.next();
    writeRest();
  }

  void giveUp(Error error) const {
    error.message.replace(staging->hidden.path(), staging->folder.path());
    staging->hidden.remove();
    reply(error);
  }
};

} // namespace

void exportAllSteps(const std::shared_ptr<Session>& session, const ExportOptions& options,
                    const QString& folder, const QStringList& inputs, const Wanted& wanted,
                    const Reply<int>& reply) {
  if (!QDir().mkpath(folder))
    return reply(Error{QString("cannot make the folder '%1': %2").arg(folder, qt_error_string())});
  const auto staging = std::make_shared<Staging>(QDir(folder), inputs);
  if (!staging->hidden.isValid())
    return reply(cannot("write to", folder, staging->hidden.errorString()));
  FolderExport{session, options, staging, wanted, reply}.writeRest();
}

} // namespace passlens
