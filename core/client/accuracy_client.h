#pragma once

#include "core/client/async.h"
#include "core/client/engine_limits.h"
#include "core/client/engine_process.h"

namespace passlens {

/// Has approximations measured in an engine of its own, which lives on because it keeps them
/// compiled.
class AccuracyClient : public QObject {
  Q_OBJECT

public:
  /// The newest request wins: an earlier one gets no reply.
  void request(const AccuracyRequest& job, Reply<Accuracy> reply);
  void cancel();
  bool isBusy() const { return running_.has_value(); }

signals:
  /// From 0 to 1, while every float is tried.
  void progressed(double share);

private:
  struct Request {
    AccuracyRequest job;
    Reply<Accuracy> reply;
  };

  void startNext();
  void finish(const Result<Accuracy>& result);

  EngineProcess::Handle engine_;
  std::optional<Request> running_;
  std::optional<Request> next_;
};

} // namespace passlens
