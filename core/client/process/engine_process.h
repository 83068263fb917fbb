#pragma once

#include "core/client/async/background.h"
#include "core/client/process/engine_limits.h"
#include "core/model/run/rewrite.h"
#include "core/os/engine_child.h"
#include "core/protocol/messages.h"

#include <QThreadPool>
#include <QTimer>

#include <thread>

namespace passlens {

/// How an engine ended.
struct Death {
  StepStatus status = StepStatus::Crashed;
  /// Holds a phrase such as "crashed with SIGSEGV".
  QString how;
  QStringList backtrace;
  QString printed;
  /// True if the thread that answers questions crashed, rather than a pass.
  bool wasAnswering = false;
  /// True if the engine never started work: it is missing, broken or of another release.
  bool isUnusable = false;
  std::optional<Work> work;
  /// Names the call that the sandbox refused, such as "the system call creat, to create 'x'".
  QString refusedCall;
  /// Counts the patterns and folds that were tried on the thread of `work`.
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
  static Handle start(qint64 megabytes);
  /// Spawns an engine early, so that it loads its libraries while the window is built. `start` must
  /// be called before control returns to the event loop.
  static void startAhead();
  ~EngineProcess() override;

  void send(const protocol::ToEngine& message);
  /// Kills the engine. `died` is then emitted with this status and wording.
  void kill(Death reason);
  /// Kills the engine after giving it a second to report what it is working on.
  void askAndKill(Death reason);
  /// Returns the id of the engine's supervisor process.
  qint64 processId() const { return child_.processId(); }

signals:
  void received(const passlens::protocol::FromEngine& message);
  void died(const passlens::Death& death);

private:
  EngineProcess();
  /// Runs on a thread of its own until the process has ended.
  void readMessages();
  void take(const std::optional<protocol::FromEngine>& message);
  void checkMemory();
  void reportDeath();

  qint64 megabytes_ = INT64_MAX;
  os::EngineChild child_;
  QThreadPool writer_;
  std::thread reader_;
  QTimer memoryWatch_;
  bool isAbandoned_ = false;
  bool hasGreeted_ = false;
  std::optional<Death> killedFor_;
};

} // namespace passlens
