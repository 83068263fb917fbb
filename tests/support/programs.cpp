#include "tests/support/programs.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>

#include <stdexcept>

namespace passlens::test {

QString passlensPath() {
  return QCoreApplication::applicationDirPath() + "/passlens";
}

Outcome runProgram(const QString& program, const QStringList& arguments, const QByteArray& input) {
  QProcess process;
  process.start(program, arguments);
  process.write(input);
  process.closeWriteChannel();
  if (!process.waitForFinished(300'000))
    throw std::runtime_error((program + ": " + process.errorString()).toStdString());
  return {process.exitStatus() == QProcess::CrashExit ? -1 : process.exitCode(),
          process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome runPasslens(const QStringList& arguments, const QByteArray& input) {
  return runProgram(passlensPath(), arguments, input);
}

Outcome runMlirOpt(const QStringList& arguments, const QByteArray& input) {
  qputenv("LLVM_DISABLE_SYMBOLIZATION", "1");
  return runProgram(MLIR_OPT, arguments, input);
}

qint64 childOf(qint64 processId) {
  QFile list(QString("/proc/%1/task/%1/children").arg(processId));
  return list.open(QIODevice::ReadOnly) ? list.readAll().split(' ').first().toLongLong() : 0;
}

bool isAlive(qint64 processId) {
  QFile status(QString("/proc/%1/status").arg(processId));
  return status.open(QIODevice::ReadOnly) && !status.readAll().contains("zombie");
}

} // namespace passlens::test
