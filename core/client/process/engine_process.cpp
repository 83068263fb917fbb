#include "core/client/process/engine_process.h"

#include "core/client/process/protocol_log.h"
#include "core/os/backtrace.h"
#include "core/os/engine_launch.h"
#include "core/protocol/codec.h"

namespace passlens {
namespace {

void readWork(const QString& line, Death& death) {
  const QStringList fields = line.split('\t').mid(1);
  death.tries = fields.value(0).toLongLong();
  if (fields.size() < 8 || fields[6].isEmpty())
    return;
  const auto kind = static_cast<RewriteKind>(std::clamp(fields[2].toInt(), 0, 3));
  death.work = {patternNameOf(kind, fields[7], fields[6]),
                fields[6],
                {OpId{fields[3].toInt()}, {fields[4].toInt(), fields[5].toInt()}},
                fields[1] == "1"};
  const int opLine = death.work->subject.source.line;
  death.how += (death.work->isUnderWay ? ", in " : "; its latest rewrite was ") +
               death.work->pattern +
               (kind == RewriteKind::Transform ? ""
                : opLine > 0 ? QString(", on the %1 of line %2").arg(fields[6]).arg(opLine)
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
  if (engine->processId() == 0)
    engine->deleteLater();
}

EngineProcess::Handle EngineProcess::start(qint64 megabytes) {
  Handle engine(std::exchange(startedAhead, nullptr));
  if (!engine)
    engine.reset(new EngineProcess);
  engine->megabytes_ = megabytes;
  return engine;
}

void EngineProcess::startAhead() {
  startedAhead = new EngineProcess;
  // An unclaimed engine is dropped, since nobody would receive its Hello message.
  QTimer::singleShot(0, [] { const Handle unused(std::exchange(startedAhead, nullptr)); });
}

EngineProcess::EngineProcess() {
  writer_.setMaxThreadCount(1);
  // A limit on address space would count the libraries, and turn into a crash at a random place.
  connect(&memoryWatch_, &QTimer::timeout, this, &EngineProcess::checkMemory);
  memoryWatch_.start(25);

  const QString program = QCoreApplication::applicationDirPath() + "/passlens-engine";
  if (const Result<> spawned = child_.spawn(program))
    reader_ = std::thread(&EngineProcess::readMessages, this);
  else
    QTimer::singleShot(0, this, [this, program, spawned] {
      emit died(unusable(
          QString("could not be started as %1: %2").arg(program, spawned.error().message)));
    });
}

EngineProcess::~EngineProcess() {
  if (reader_.joinable())
    reader_.join();
  writer_.waitForDone();
}

void EngineProcess::send(const protocol::ToEngine& message) {
  logMessage(processId(), message);
  if (processId() > 0)
    writer_.start([message, socket = child_.socket()] {
      protocol::writeFrame(socket, protocol::encode(message));
    });
}

void EngineProcess::kill(Death reason) {
  if (!killedFor_)
    killedFor_ = std::move(reason);
  child_.kill();
}

void EngineProcess::askAndKill(Death reason) {
  if (!killedFor_)
    killedFor_ = std::move(reason);
  child_.askToReportAndEnd();
  QTimer::singleShot(1000, this, [this] { kill({}); });
}

void EngineProcess::readMessages() {
  while (const auto frame = protocol::readFrame(child_.socket()))
    QMetaObject::invokeMethod(this,
                              [this, message = makeLarge<std::optional<protocol::FromEngine>>(
                                         protocol::decodeFromEngine(*frame))] { take(*message); });
  child_.waitForEnd();
  QMetaObject::invokeMethod(this, &EngineProcess::reportDeath);
}

void EngineProcess::take(const std::optional<protocol::FromEngine>& message) {
  // A run can be over between two ticks of the memory timer.
  checkMemory();
  if (killedFor_)
    return;
  if (message)
    logMessage(processId(), *message);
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
  // What the engine has printed is held in memory too.
  const qint64 printed = child_.printedBytes();
  const qint64 held = child_.privateBytes();
  if ((printed + held) >> 20 > megabytes_)
    kill({StepStatus::OutOfMemory,
          QString("needed more than the limit of %1 MB of memory%2")
              .arg(megabytes_)
              .arg(printed > held ? ", most of it for what it printed" : "")});
}

void EngineProcess::reportDeath() {
  memoryWatch_.stop();
  const qint64 process = processId();
  const os::EngineChild::Remains remains = child_.reap();
  if (isAbandoned_)
    return deleteLater();
  const qsizetype workStart = remains.report.indexOf(os::workLine);
  const QString report = remains.report.left(workStart);

  Death death;
  if (killedFor_) {
    death = *killedFor_;
  } else if (remains.signal != 0) {
    death.how =
        (report.isEmpty() && remains.signal != SIGSEGV ? "was killed by " : "crashed with ") +
        os::nameOfSignal(remains.signal);
    death.wasAnswering = report.startsWith(os::crashedAnswering);
    death.backtrace = readableBacktrace(report.split('\n', Qt::SkipEmptyParts).mid(1));
  } else if (remains.exitCode == os::outOfMemoryExit) {
    death = {StepStatus::OutOfMemory, "asked for more memory than there is"};
  } else if (remains.exitCode == os::refusedCallExit && !report.isEmpty()) {
    death.refusedCall = report;
    death.how = "was stopped by the sandbox, which refuses " + report;
  } else if (!hasGreeted_) {
    death = unusable("could not be started: " + remains.printed.trimmed());
  } else {
    death.how = QString("ended the engine with exit code %1").arg(remains.exitCode);
  }
  if (workStart >= 0)
    readWork(remains.report.sliced(remains.report.lastIndexOf(os::workLine)).chopped(1), death);
  death.printed = remains.printed;
  logEnd(process, death.how);
  emit died(death);
}

} // namespace passlens
