#include "core/client/engine_process.h"

#include "core/client/backtrace.h"
#include "core/protocol/codec.h"
#include "core/protocol/process.h"

#include <QLocalSocket>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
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

/// With those of a tool that it runs, and without the pages of libraries, which are shared.
qint64 privateMegabytesOf(qint64 processId) {
  const QByteArrayList pages = wordsIn(QString("/proc/%1/statm").arg(processId));
  qint64 megabytes =
      (pages.value(1).toLongLong() - pages.value(2).toLongLong()) * sysconf(_SC_PAGESIZE) >> 20;
  for (const QByteArray& child : wordsIn(QString("/proc/%1/task/%1/children").arg(processId)))
    megabytes += child.isEmpty() ? 0 : privateMegabytesOf(child.toLongLong());
  return megabytes;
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

Death unusable(const QString& how) {
  return {.how = how, .isUnusable = true};
}

} // namespace

void EngineProcess::Abandon::operator()(EngineProcess* engine) const {
  engine->kill({});
  DeleteLater()(engine);
}

EngineProcess::Handle EngineProcess::start(const protocol::ToEngine& job, qint64 megabytes) {
  Handle engine(new EngineProcess(megabytes));
  engine->launch();
  engine->send(job);
  return engine;
}

EngineProcess::EngineProcess(qint64 megabytes)
    : megabytes_(megabytes), socket_(new QLocalSocket(this)) {
  connect(socket_, &QLocalSocket::readyRead, this, &EngineProcess::readMessages);
  connect(&process_, &QProcess::finished, this, &EngineProcess::reportDeath);
  connect(
      &process_, &QProcess::errorOccurred, this,
      [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
          emit died(unusable(QString("could not be started as %1: %2")
                                 .arg(process_.program(), process_.errorString())));
      },
      Qt::QueuedConnection);
  // A limit on address space would count the libraries, and turn into a crash at a random place.
  connect(&memoryWatch_, &QTimer::timeout, this, &EngineProcess::checkMemory);
  memoryWatch_.start(25);
}

EngineProcess::~EngineProcess() {
  process_.disconnect();
  socket_->disconnect();
  process_.waitForFinished();
}

void EngineProcess::launch() {
  std::array<int, 2> ends{};
  if (!openInMemory(printed_) || !openInMemory(crashReport_) ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    QTimer::singleShot(0, this, [this, cause = qt_error_string()] {
      emit died(unusable("could not be started: " + cause));
    });
    return;
  }
  socket_->setSocketDescriptor(ends[0]);
  process_.setStandardInputFile(QProcess::nullDevice());
  process_.setChildProcessModifier([socket = ends[1], printed = printed_.handle(),
                                    report = crashReport_.handle(), parent = getpid()] {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(EXIT_FAILURE);
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
    fcntl(socket, F_SETFD, 0);
    fcntl(report, F_SETFD, 0);
  });
  process_.start(QCoreApplication::applicationDirPath() + "/passlens-engine",
                 {QString::number(ends[1]), QString::number(crashReport_.handle())});
  close(ends[1]);
}

void EngineProcess::send(const protocol::ToEngine& message) {
  if (!socket_->isOpen())
    return;
  const QByteArray bytes = protocol::encode(message);
  socket_->write(protocol::frameHeader(bytes));
  socket_->write(bytes);
}

void EngineProcess::kill(Death reason) {
  if (!killedFor_)
    killedFor_ = std::move(reason);
  process_.kill();
}

void EngineProcess::askAndKill(Death reason) {
  if (!killedFor_)
    killedFor_ = std::move(reason);
  if (processId() > 0)
    ::kill(static_cast<pid_t>(processId()), protocol::reportAndEndSignal);
  QTimer::singleShot(1000, &process_, &QProcess::kill);
}

void EngineProcess::readMessages() {
  frames_.append(socket_->readAll());
  // A run can be over between two ticks of the watch.
  checkMemory();
  while (const auto frame = killedFor_ ? std::nullopt : frames_.next()) {
    const auto message = protocol::decodeFromEngine(*frame);
    const auto* hello = message ? std::get_if<protocol::Hello>(&*message) : nullptr;
    hasGreeted_ |= hello && hello->protocolVersion == protocol::version;
    if (!hasGreeted_)
      kill(unusable("is of another release of Passlens; build or install the two together"));
    else if (!message)
      kill({.how = "sent a message that cannot be read"});
    else
      emit received(*message);
  }
}

void EngineProcess::checkMemory() {
  if (privateMegabytesOf(processId()) > megabytes_)
    kill({StepStatus::OutOfMemory,
          QString("needed more than the limit of %1 MB of memory").arg(megabytes_)});
}

void EngineProcess::reportDeath(int codeOrSignal, QProcess::ExitStatus exit) {
  memoryWatch_.stop();
  // What it sent before it died comes first.
  while (socket_->state() == QLocalSocket::ConnectedState && socket_->waitForReadyRead(0)) {
  }
  QString report = protocol::takeText(crashReport_.handle());
  const qsizetype workStart = report.lastIndexOf(protocol::workLine);
  const QString work = workStart < 0 ? "" : report.sliced(workStart).chopped(1);
  report.truncate(workStart < 0 ? report.size() : workStart);
  const QString printed = protocol::takeText(printed_.handle());
  Death death;
  if (killedFor_) {
    death = *killedFor_;
  } else if (exit == QProcess::CrashExit) {
    const char* name = sigabbrev_np(codeOrSignal);
    death.how = (report.isEmpty() && codeOrSignal != SIGSEGV ? "was killed by " : "crashed with ") +
                (name ? QString("SIG") + name : QString("signal %1").arg(codeOrSignal));
    death.wasAnswering = report.startsWith(protocol::crashedAnswering);
    death.backtrace = readableBacktrace(report.split('\n', Qt::SkipEmptyParts).mid(1));
  } else if (codeOrSignal == protocol::outOfMemoryExit) {
    death = {StepStatus::OutOfMemory, "asked for more memory than there is"};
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
