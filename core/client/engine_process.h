#pragma once

#include "core/client/async.h"
#include "core/client/engine_limits.h"
#include "core/model/rewrite.h"
#include "core/protocol/messages.h"

#include <QFile>
#include <QThreadPool>
#include <QTimer>

#include <thread>

namespace passlens {

/// How an engine ended.
struct Death {
  StepStatus status = StepStatus::Crashed;
  /// "crashed with SIGSEGV".
  QString how;
  QStringList backtrace;
  QString printed;
  /// Whether the thread that answers questions crashed, rather than a pass.
  bool wasAnswering = false;
  /// Whether it never came to work: it is missing, broken or of another release.
  bool isUnusable = false;
  std::optional<Work> work;
  /// If the sandbox ended it: "the system call creat, to create 'x'".
  QString refusedCall;
  /// Of patterns and folds, on the thread of that work.
  qint64 tries = 0;
};

inline Death timedOut(const Limits& limits) {
  return {StepStatus::TimedOut,
          QString("did not finish within the limit of %1 s").arg(limits.seconds)};
}

/// One engine, held to a limit on memory. Neither it nor what it starts can outlive the process
/// that started it. Messages are encoded and decoded on other threads, since one may have hundreds
/// of megabytes.
class EngineProcess : public QObject {
  Q_OBJECT

public:
  struct Abandon {
    void operator()(EngineProcess* engine) const;
  };
  using Handle = std::unique_ptr<EngineProcess, Abandon>;

  /// No signal comes before control returns to the event loop.
  static Handle start(const protocol::ToEngine& job, qint64 megabytes);
  /// For a `start` that will come before control returns to the event loop: an engine loads its
  /// libraries while the window is built.
  static void startAhead();
  ~EngineProcess() override;

  void send(const protocol::ToEngine& message);
  /// `died` follows, with this status and wording.
  void kill(Death reason);
  /// The same, once it has had a moment to say what it is busy with.
  void askAndKill(Death reason);
  /// Of its supervisor.
  qint64 processId() const { return processId_; }

signals:
  void received(const passlens::protocol::FromEngine& message);
  void died(const passlens::Death& death);

private:
  EngineProcess();
  void launch();
  Result<> spawn(int socket);
  /// On a thread of its own, until the process has ended.
  void readMessages(pid_t process);
  void take(const std::optional<protocol::FromEngine>& message);
  void checkMemory();
  void reportDeath();

  qint64 megabytes_ = INT64_MAX;
  /// 0 once it has been reaped.
  pid_t processId_ = 0;
  int socket_ = -1;
  QThreadPool writer_;
  std::thread reader_;
  QFile printed_;
  QFile crashReport_;
  QTimer memoryWatch_;
  bool isAbandoned_ = false;
  bool hasGreeted_ = false;
  std::optional<Death> killedFor_;
};

} // namespace passlens
