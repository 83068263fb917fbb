#include "core/os/record_command.h"

#include "core/model/recording/encoding.h"
#include "core/model/recording/work_slot.h"
#include "core/os/mapped_file.h"
#include "core/os/system.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryFile>

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace passlens::os {
namespace {

volatile std::sig_atomic_t recordedProcess = 0;

/// Passes signals on to the command for as long as it lives, so that the recording gets its end.
class SignalForwarding {
public:
  explicit SignalForwarding(qint64 process) {
    recordedProcess = static_cast<int>(process);
    for (auto& [signal, handler] : handlers_)
      handler = std::signal(signal, [](int received) { kill(recordedProcess, received); });
  }
  ~SignalForwarding() {
    for (const auto& [signal, handler] : handlers_)
      std::signal(signal, handler);
  }
  Q_DISABLE_COPY_MOVE(SignalForwarding)

private:
  std::array<std::pair<int, void (*)(int)>, 4> handlers_{
      {{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}, {SIGQUIT, {}}}};
};

bool append(QFile& file, const std::string& bytes) {
  return file.seek(file.size()) && file.write(bytes.data(), std::ssize(bytes)) >= 0 && file.flush();
}

std::string headerOf(const CommandToRecord& command) {
  std::vector<std::string> words;
  for (const QString& word : command.words)
    words.push_back(word.toStdString());
  const std::string folder = command.folder.toStdString();
  return std::string(plrec::magic) + plrec::encoded(plrec::formatVersion) +
         plrec::frameOf(plrec::Command{{words.begin(), words.end()}, folder});
}

std::string endingOf(const QProcess& process, const plrec::WorkSlots& works) {
  const bool isKilled = process.exitStatus() == QProcess::CrashExit;
  plrec::Ending ending{isKilled ? 0 : process.exitCode(), isKilled ? process.exitCode() : 0};
  for (const plrec::WorkSlot& slot : works)
    if (slot.isTaken != 0)
      ending.unfinished.push_back({slot.compilation,
                                   slot.order(),
                                   slot.name(),
                                   slot.scope(),
                                   slot.signal,
                                   {slot.kind, slot.pattern(), slot.opName()},
                                   slot.op,
                                   slot.isUnderWay,
                                   slot.lastError()});
  return plrec::frameOf(ending);
}

} // namespace

Result<QString> preloadablePathOf(const QString& library) {
  const QString path = QDir::cleanPath(QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path() +
                                       "/../lib/passlens/preload/" + library);
  if (!QFile::exists(path))
    return Error{"this installation lacks " + path, Fault::Engine};
  if (!path.contains(' ') && !path.contains(':'))
    return path;
  // LD_PRELOAD has no way to quote these, so the folder is named by a descriptor.
  static const int folder = open(QFile::encodeName(QFileInfo(path).path()).constData(), O_PATH);
  return QString("/proc/%1/fd/%2/%3").arg(getpid()).arg(folder).arg(library);
}

Result<RecordedCommand> recordCommand(const CommandToRecord& command, QFile& output) {
  const Result<QString> detector = preloadablePathOf("libpasslens-detector.so");
  if (!detector)
    return detector.error();
  QTemporaryFile work;
  const uchar* works =
      work.open() && work.resize(sizeof(plrec::WorkSlots)) ? work.map(0, work.size()) : nullptr;
  if (!works || !append(output, headerOf(command)))
    return Error{"cannot write the recording: " + (works ? output : work).errorString()};
  const qint64 sizeOfHeader = output.size();

  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("LD_PRELOAD", (environment.value("LD_PRELOAD") + ' ' + *detector).trimmed());
  environment.insert(plrec::pathVariable, QFileInfo(output).absoluteFilePath());
  environment.insert(plrec::workPathVariable, QFileInfo(work).absoluteFilePath());
  environment.insert(plrec::wantedVariable, command.wanted);
  QProcess process;
  process.setProcessEnvironment(environment);
  process.setWorkingDirectory(command.folder);
  process.setChildProcessModifier([] {
    dieWithParent();
    // Passlens ignores these, and the command must not inherit that.
    for (const int signal : {SIGXFSZ, SIGPIPE})
      std::signal(signal, SIG_DFL);
  });
  if (command.wanted.isEmpty()) {
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
  } else {
    process.setStandardInputFile(QProcess::nullDevice());
  }
  process.start(command.words.value(0), command.words.mid(1));
  if (!process.waitForStarted(-1))
    return Error{QString("cannot start '%1' in %2: %3")
                     .arg(command.words.value(0), command.folder, process.errorString())};
  std::optional<SignalForwarding> forwarding;
  if (command.wanted.isEmpty())
    forwarding.emplace(process.processId());
  process.waitForFinished(-1);

  const bool hasPasses = output.size() > sizeOfHeader;
  if (!append(output, endingOf(process, *reinterpret_cast<const plrec::WorkSlots*>(works))))
    return Error{"cannot write the recording: " + output.errorString()};
  return RecordedCommand{
      process.exitCode() + (process.exitStatus() == QProcess::CrashExit ? 128 : 0), hasPasses};
}

MlirLinkage mlirLinkageOf(const QString& program) {
  MlirLinkage linkage{program.contains('/') ? program : QStandardPaths::findExecutable(program)};
  const auto file = MappedFile::open(linkage.path);
  const QByteArray bytes = file ? (*file)->bytes() : QByteArray();
  if (!bytes.startsWith("\177ELF"))
    return linkage;
  if (const qsizetype name = bytes.indexOf(QByteArrayView("\0libMLIR.so.", 12)); name >= 0)
    linkage.library = QString::fromUtf8(bytes.mid(name + 1, 32).split('\0').first());
  linkage.isStatic =
      linkage.library.isEmpty() && bytes.contains("builtin.unrealized_conversion_cast");
  linkage.isOptToolOfThisMlir =
      linkage.library == MLIR_SONAME && bytes.contains("_ZN4mlir11MlirOptMainEiPPc");
  return linkage;
}

} // namespace passlens::os
