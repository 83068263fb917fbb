#pragma once

#include "core/client/async/task.h"
#include "core/client/process/engine_process.h"

namespace passlens {

/// An engine that does one job at a time: a layout, an execution, a measurement or a list of
/// passes. It lives on between jobs, since it caches what it has made, and is started again if it
/// dies.
class EngineWorker : public QObject {
  Q_OBJECT

public:
  using Outcome = std::variant<protocol::Answer, Death>;

  EngineWorker();

  /// Starts the engine ahead of its first job. `preparation` is a message that has no answer.
  void warmUp(const Limits& limits, const std::optional<protocol::ToEngine>& preparation = {});
  /// The task of the previous job must be over or cancelled.
  Task<Outcome> run(protocol::ToEngine job, Limits limits);

  /// Returns whether the engine is at work, even on a job that was cancelled.
  bool isBusy() const { return running_.has_value(); }
  /// Returns 0 while there is no engine.
  qint64 processId() const { return engine_ ? engine_->processId() : 0; }

signals:
  /// The share is from 0 to 1.
  void progressed(double share);

private:
  struct Request {
    /// The job may be large, so it is freed on another thread.
    std::shared_ptr<const protocol::ToEngine> job;
    Limits limits;
    QPromise<Outcome> outcome;
  };

  void startNext();
  void finish(Outcome outcome);

  EngineProcess::Handle engine_;
  std::optional<Request> running_;
  std::optional<Request> next_;
  QTimer timeLimit_;
  /// Delays killing a cancelled job, which mostly ends sooner than another engine could start.
  QTimer grace_;
};

} // namespace passlens
