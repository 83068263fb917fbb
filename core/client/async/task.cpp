#include "core/client/async/task.h"

#include <QTimer>

namespace passlens {

struct detail::JobState : std::enable_shared_from_this<JobState> {
  /// The task is reset once it has ended.
  std::optional<Task<>> task;
  std::function<void()> then;
  bool isCancelled = false;
};

bool detail::isCancelled(const JobState& job) {
  return job.isCancelled;
}

void detail::resume(JobState& job, std::coroutine_handle<> waiting) {
  // The task may cancel its job, which must not destroy it while it runs.
  const std::shared_ptr<JobState> kept = job.shared_from_this();
  waiting.resume();
  if (job.isCancelled || !job.task->handle_.done())
    return;
  job.task.reset();
  if (job.then)
    std::exchange(job.then, {})();
}

void Job::start(Task<> task, std::function<void()> then) {
  cancel();
  state_ = std::make_shared<detail::JobState>();
  state_->then = std::move(then);
  const auto handle = state_->task.emplace(std::move(task)).handle_;
  handle.promise().job = state_.get();
  detail::resume(*state_, handle);
}

void Job::cancel() {
  if (const auto state = std::exchange(state_, nullptr))
    state->isCancelled = true;
}

bool Job::isRunning() const {
  return state_ && state_->task;
}

Task<> delay(int milliseconds) {
  QPromise<bool> elapsed;
  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, &timer, [&] { fulfil(elapsed, true); });
  timer.setSingleShot(true);
  timer.start(milliseconds);
  co_await elapsed.future();
}

} // namespace passlens
