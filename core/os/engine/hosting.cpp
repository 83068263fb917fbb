#include "core/os/engine/hosting.h"

#include "core/os/record_command.h"

#include <QDataStream>
#include <QProcess>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace passlens::os {
namespace {

/// It has the descriptor of a file in memory, with the handover and the usual LD_PRELOAD.
constexpr const char* handoverVariable = "PASSLENS_HANDOVER";

/// A libMLIR that was built with other options may lack what the engine needs, and a tool may do
/// something else than call `MlirOptMain`.
bool canHost(const QString& tool, const QString& engine) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("LD_PRELOAD", environment.value("LD_PRELOAD") + ' ' + engine);
  environment.insert("LD_BIND_NOW", "1");
  QProcess trial;
  trial.setProcessEnvironment(environment);
  trial.setStandardInputFile(QProcess::nullDevice());
  trial.start(tool, {});
  return trial.waitForFinished(-1) && trial.exitStatus() == QProcess::NormalExit &&
         trial.exitCode() == noHandoverExit;
}

} // namespace

void continueInside(const QString& tool, const Handover& handover) {
  const MlirLinkage linkage = mlirLinkageOf(tool);
  const Result<QString> engine = preloadablePathOf("libpasslens-engine.so");
  QFile file;
  if (!linkage.isOptToolOfThisMlir || !engine || !canHost(linkage.path, *engine) ||
      !file.open(memfd_create("passlens-job", 0), QIODevice::WriteOnly))
    return;
  QDataStream(&file) << handover.socket << handover.crashReport << handover.job
                     << qgetenv("LD_PRELOAD");
  file.seek(0);
  qputenv(handoverVariable, QByteArray::number(file.handle()));
  qputenv("LD_PRELOAD", qgetenv("LD_PRELOAD") + ' ' + QFile::encodeName(*engine));
  fcntl(handover.socket, F_SETFD, 0);
  const QByteArray path = QFile::encodeName(linkage.path);
  execl(path.constData(), path.constData(), nullptr);
  takeHandover();
}

std::optional<Handover> takeHandover() {
  QFile file;
  if (!qEnvironmentVariableIsSet(handoverVariable) ||
      !file.open(qEnvironmentVariableIntValue(handoverVariable), QIODevice::ReadOnly,
                 QFile::AutoCloseHandle))
    return std::nullopt;
  Handover handover;
  QByteArray usualPreload;
  QDataStream(&file) >> handover.socket >> handover.crashReport >> handover.job >> usualPreload;
  qunsetenv(handoverVariable);
  qputenv("LD_PRELOAD", usualPreload);
  fcntl(handover.socket, F_SETFD, FD_CLOEXEC);
  return handover;
}

} // namespace passlens::os
