#include "core/os/engine_child.h"

#include "core/os/engine_launch.h"

#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace passlens::os {
namespace {

/// Opens a memfd, which never blocks the writer as a pipe would, and leaves no file behind.
bool openInMemory(QFile& file) {
  const int descriptor = memfd_create("passlens", MFD_CLOEXEC);
  return descriptor >= 0 && fcntl(descriptor, F_SETFL, O_APPEND) == 0 &&
         file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle);
}

QByteArrayList wordsIn(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll().split(' ') : QByteArrayList();
}

qint64 privateBytesUnder(qint64 processId) {
  qint64 bytes = 0;
  for (const QByteArray& child : wordsIn(QString("/proc/%1/task/%1/children").arg(processId))) {
    if (child.isEmpty())
      continue;
    const QByteArrayList pages = wordsIn("/proc/" + child + "/statm");
    bytes += ((pages.value(1).toLongLong() - pages.value(2).toLongLong()) * sysconf(_SC_PAGESIZE)) +
             privateBytesUnder(child.toLongLong());
  }
  return bytes;
}

} // namespace

EngineChild::~EngineChild() {
  if (processId_ > 0)
    waitpid(processId_, nullptr, 0);
  if (socket_ >= 0)
    close(socket_);
}

// This uses posix_spawn because QProcess forks, which gets slower as the window's memory grows.
Result<> EngineChild::spawn(const QString& program) {
  std::array<int, 2> ends{-1, -1};
  if (!openInMemory(printed_) || !openInMemory(report_) ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return Error{qt_error_string()};
  socket_ = ends[0];
  std::array words{QFile::encodeName(program), QByteArray::number(ends[1]),
                   QByteArray::number(report_.handle())};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [from, to] : {std::pair(ends[1], ends[1]),
                                 {report_.handle(), report_.handle()},
                                 {printed_.handle(), STDOUT_FILENO},
                                 {printed_.handle(), STDERR_FILENO}})
    posix_spawn_file_actions_adddup2(&files, from, to);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // The supervisor depends on these signals, whatever this process has inherited.
  sigset_t signalSet;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigemptyset(&signalSet);
  posix_spawnattr_setsigmask(&attributes, &signalSet);
  for (const int signal : {SIGCHLD, endSignal, reportAndEndSignal})
    sigaddset(&signalSet, signal);
  posix_spawnattr_setsigdefault(&attributes, &signalSet);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int failure =
      posix_spawn(&processId_, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (failure == 0)
    return {};
  processId_ = 0;
  return Error{qt_error_string(failure)};
}

void EngineChild::kill() const {
  if (processId_ > 0)
    for (const int signal : {endSignal, SIGCONT})
      ::kill(processId_, signal);
}

void EngineChild::askToReportAndEnd() const {
  if (processId_ > 0)
    ::kill(processId_, reportAndEndSignal);
}

qint64 EngineChild::privateBytes() const {
  return privateBytesUnder(processId_);
}

void EngineChild::waitForEnd() const {
  siginfo_t end{};
  while (waitid(P_PID, processId_, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
}

EngineChild::Remains EngineChild::reap() {
  int status = 0;
  waitpid(std::exchange(processId_, 0), &status, 0);
  return {WIFSIGNALED(status) ? WTERMSIG(status) : 0, WEXITSTATUS(status),
          takeText(report_.handle()), takeText(printed_.handle())};
}

} // namespace passlens::os
