#include "core/client/process/record_job.h"

#include "core/os/file_version.h"
#include "core/os/process_group.h"

#include <QCoreApplication>
#include <QDir>

namespace passlens {

Task<Result<int>> recordInBackground(QStringList command, QString path) {
  const std::optional<FileVersion> before = FileVersion::of(path);
  QPromise<bool> ended;
  os::ProcessGroup process;
  QObject::connect(&process, &QProcess::finished, [&] { fulfil(ended, true); });
  process.setStandardInputFile(QProcess::nullDevice());
  process.setStandardOutputFile(QProcess::nullDevice());
  process.setWorkingDirectory(QFileInfo(path).path());
  process.start(QCoreApplication::applicationDirPath() + "/passlens",
                QStringList{"record", "-o", QFileInfo(path).absoluteFilePath(), "--"} + command);
  if (!process.waitForStarted())
    co_return Error{"cannot record: " + process.errorString()};
  co_await ended.future();
  // Any exit code may be the compiler's own.
  if (FileVersion::of(path) == before)
    co_return Error{QString::fromUtf8(process.readAllStandardError().right(1000))
                        .trimmed()
                        .remove("passlens: error: ")};
  co_return process.exitCode();
}

} // namespace passlens
