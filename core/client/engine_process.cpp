#include "core/client/engine_process.h"

#include "core/client/backtrace.h"
#include "core/protocol/codec.h"
#include "core/protocol/frames.h"
#include "core/protocol/process.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace passlens {
namespace {

/// Unlike a pipe it never blocks the writer, and unlike a temporary file it leaves nothing behind.
bool openInMemory(QFile& file) {
  const int descriptor = memfd_create("passlens", MFD_CLOEXEC);
  return descriptor >= 0 && fcntl(descriptor, F_SETFL, O_APPEND) == 0 &&
         file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle);
}

QByteArrayList wordsIn(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll().split(' ') : QByteArrayList();
}

/// Of all the descendants of a process, without the pages of libraries, which are shared.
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

void readWork(const QString& line, Death& death) {
  const QStringList fields = line.split('\t').mid(1);
  death.tries = fields.value(0).toLongLong();
  if (fields.size() < 8 || fields[6].isEmpty())
    return;
  death.work = {
      patternNameOf(static_cast<RewriteKind>(fields[2].toInt() % 3), fields[7], fields[6]),
      fields[6],
      {OpId{fields[3].toInt()}, {fields[4].toInt(), fields[5].toInt()}},
      fields[1] == "1"};
  const int opLine = death.work->subject.source.line;
  death.how += (death.work->isUnderWay ? ", in " : "; its latest rewrite was ") +
               death.work->pattern +
               (opLine > 0 ? QString(", on the %1 of line %2").arg(fields[6]).arg(opLine)
                           : ", on a " + fields[6]);
}

EngineProcess* startedAhead = nullptr;

Death unusable(const QString& how) {
  return {.how = how, .isUnusable = true};
}

} // namespace

void EngineProcess::Abandon::operator()(EngineProcess* engine) const {
  engine->disconnect();
  engine->kill({});
  // A large process takes a while to end, which its destructor would wait for.
  engine->isAbandoned_ = true;
  engine->setParent(QCoreApplication::instance());
  if (engine->processId_ == 0)
    engine->deleteLater();
}

EngineProcess::Handle EngineProcess::start(const protocol::ToEngine& job, qint64 megabytes) {
  Handle engine(std::exchange(startedAhead, nullptr));
  if (!engine) {
    engine.reset(new EngineProcess);
    engine->launch();
  }
  engine->megabytes_ = megabytes;
  engine->send(job);
  return engine;
}

void EngineProcess::startAhead() {
  startedAhead = new EngineProcess;
  startedAhead->launch();
  // Later, its greeting would be lost.
  QTimer::singleShot(0, [] { const Handle unused(std::exchange(startedAhead, nullptr)); });
}

EngineProcess::EngineProcess() {

  writer_.setMaxThreadCount(1);
  // A limit on address space would count the libraries, and turn into a crash at a random place.
  connect(&memoryWatch_, &QTimer::timeout, this, &EngineProcess::checkMemory);
  memoryWatch_.start(25);
}

EngineProcess::~EngineProcess() {
  if (reader_.joinable())
    reader_.join();
  if (processId_ > 0)
    waitpid(processId_, nullptr, 0);
  writer_.waitForDone();
  if (socket_ >= 0)
    close(socket_);
}

void EngineProcess::launch() {
  std::array<int, 2> ends{-1, -1};
  const bool isReady = openInMemory(printed_) && openInMemory(crashReport_) &&
                       socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  const Result<> spawned = isReady ? spawn(ends[1]) : Error{": " + qt_error_string()};
  socket_ = ends[0];
  if (isReady)
    close(ends[1]);
  if (spawned)
    reader_ = std::thread(&EngineProcess::readMessages, this, processId_);
  else
    QTimer::singleShot(0, this, [this, spawned] {
      emit died(unusable("could not be started" + spawned.error().message));
    });
}

// QProcess forks, which takes the longer the more the window holds.
Result<> EngineProcess::spawn(int socket) {
  const QString program = QCoreApplication::applicationDirPath() + "/passlens-engine";
  std::array words{QFile::encodeName(program), QByteArray::number(socket),
                   QByteArray::number(crashReport_.handle())};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  // IR is a web of small objects, which huge pages make a tenth faster to build and to walk.
  QByteArray hugePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> environment;
  for (char** variable = environ; *variable; ++variable)
    environment.push_back(*variable);
  environment.insert(
      environment.end(),
      {qEnvironmentVariableIsSet("GLIBC_TUNABLES") ? nullptr : hugePages.data(), nullptr});
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [from, to] : {std::pair(socket, socket),
                                 {crashReport_.handle(), crashReport_.handle()},
                                 {printed_.handle(), STDOUT_FILENO},
                                 {printed_.handle(), STDERR_FILENO}})
    posix_spawn_file_actions_adddup2(&files, from, to);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // The supervisor depends on these, whatever this process has inherited.
  sigset_t signalSet;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigemptyset(&signalSet);
  posix_spawnattr_setsigmask(&attributes, &signalSet);
  for (const int signal : {SIGCHLD, protocol::endSignal, protocol::reportAndEndSignal})
    sigaddset(&signalSet, signal);
  posix_spawnattr_setsigdefault(&attributes, &signalSet);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int failure = posix_spawn(&processId_, arguments[0], &files, &attributes, arguments.data(),
                                  environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure == 0)
    return {};
  processId_ = 0;
  return Error{QString(" as %1: %2").arg(program, qt_error_string(failure))};
}

void EngineProcess::send(const protocol::ToEngine& message) {
  if (processId_ > 0)
    runIn(writer_,
          [message, socket = socket_] { protocol::writeFrame(socket, protocol::encode(message)); });
}

void EngineProcess::kill(Death reason) {
  if (!killedFor_)
    killedFor_ = std::move(reason);
  if (processId_ > 0)
    for (const int signal : {protocol::endSignal, SIGCONT})
      ::kill(processId_, signal);
}

void EngineProcess::askAndKill(Death reason) {
  if (!killedFor_)
    killedFor_ = std::move(reason);
  if (processId_ > 0)
    ::kill(processId_, protocol::reportAndEndSignal);
  QTimer::singleShot(1000, this, [this] { kill({}); });
}

void EngineProcess::readMessages(pid_t process) {
  while (const auto frame = protocol::readFrame(socket_))
    runOnThreadOf(this, [this, message = makeLarge<std::optional<protocol::FromEngine>>(
                                   protocol::decodeFromEngine(*frame))] { take(*message); });
  // It is reaped on the main thread, so that its id is never another's while that may kill it.
  siginfo_t end{};
  while (waitid(P_PID, process, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  runOnThreadOf(this, [this] { reportDeath(); });
}

void EngineProcess::take(const std::optional<protocol::FromEngine>& message) {
  // A run can be over between two ticks of the watch.
  checkMemory();
  if (killedFor_)
    return;
  const auto* hello = message ? std::get_if<protocol::Hello>(&*message) : nullptr;
  hasGreeted_ |= hello && hello->protocolVersion == protocol::version;
  if (!hasGreeted_)
    kill(unusable("is of another release of Passlens; build or install the two together"));
  else if (!message)
    kill({.how = "sent a message that cannot be read"});
  else
    emit received(*message);
}

void EngineProcess::checkMemory() {
  // What it has printed is in memory too.
  const qint64 printed = printed_.size();
  const qint64 held = privateBytesUnder(processId());
  if ((printed + held) >> 20 > megabytes_)
    kill({StepStatus::OutOfMemory,
          QString("needed more than the limit of %1 MB of memory%2")
              .arg(megabytes_)
              .arg(printed > held ? ", most of it for what it printed" : "")});
}

void EngineProcess::reportDeath() {
  memoryWatch_.stop();
  int status = 0;
  waitpid(std::exchange(processId_, 0), &status, 0);
  if (isAbandoned_)
    return deleteLater();
  const int codeOrSignal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  QString report = protocol::takeText(crashReport_.handle());
  const qsizetype workStart = report.lastIndexOf(protocol::workLine);
  const QString work = workStart < 0 ? "" : report.sliced(workStart).chopped(1);
  report.truncate(workStart < 0 ? report.size() : workStart);
  const QString printed = protocol::takeText(printed_.handle());
  Death death;
  if (killedFor_) {
    death = *killedFor_;
  } else if (WIFSIGNALED(status)) {
    const char* name = sigabbrev_np(codeOrSignal);
    death.how = (report.isEmpty() && codeOrSignal != SIGSEGV ? "was killed by " : "crashed with ") +
                (name ? QString("SIG") + name : QString("signal %1").arg(codeOrSignal));
    death.wasAnswering = report.startsWith(protocol::crashedAnswering);
    death.backtrace = readableBacktrace(report.split('\n', Qt::SkipEmptyParts).mid(1));
  } else if (codeOrSignal == protocol::outOfMemoryExit) {
    death = {StepStatus::OutOfMemory, "asked for more memory than there is"};
  } else if (codeOrSignal == protocol::refusedCallExit && !report.isEmpty()) {
    death.refusedCall = report;
    death.how = "was stopped by the sandbox, which refuses " + report;
  } else if (!hasGreeted_) {
    death = unusable("could not be started: " + printed.trimmed());
  } else {
    death.how = QString("ended the engine with exit code %1").arg(codeOrSignal);
  }
  readWork(work, death);
  death.printed = printed;
  emit died(death);
}

} // namespace passlens
