#pragma once

#include "core/client/async.h"
#include "core/client/engine_limits.h"
#include "core/client/engine_process.h"

namespace passlens {

/// Has graphs laid out in an engine of its own, which lives on because it remembers the pieces that
/// it has seen. If that engine crashes or overruns, another makes a coarse layout, with a caveat.
class LayoutClient : public QObject {
  Q_OBJECT

public:
  LayoutClient();

  /// Starts the engine, so that it is ready when the graph is.
  void warmUp();
  /// The newest request wins: an earlier one may get no reply.
  void request(protocol::LayOut job, Limits limits, Wanted wanted, Reply<Scene> reply);
  bool isBusy() const { return running_.has_value(); }
  /// 0 while there is no engine.
  qint64 engineProcessId() const { return engine_ ? engine_->processId() : 0; }

private:
  struct Request {
    protocol::LayOut job;
    Limits limits;
    Wanted wanted;
    Reply<Scene> reply;
    QString caveat;
  };

  static void drop(std::optional<Request>& request);
  void startNext();
  void receive(const protocol::FromEngine& message);
  void recover(const Death& death);

  EngineProcess::Handle engine_;
  std::optional<Request> running_;
  std::optional<Request> next_;
  QTimer overrun_;
  QTimer impatience_;
};

} // namespace passlens
