#pragma once

// Coroutines for the client's main thread.
//
// A function that must wait returns a Task, which does nothing until another task awaits it or a
// Job starts it. Cancelling the job destroys the whole chain of coroutines where it waits, and
// cancels the QFuture at its end, so whoever holds that future's promise can skip the work. A task
// is only ever resumed from the event loop.
//
// A task outlives the call that made it. So it takes its parameters by value, unless they outlive
// the job, and it is never a lambda that captures.

#include "core/client/async/background.h"

#include <QEventLoop>
#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <coroutine>
#include <functional>
#include <list>
#include <optional>

namespace passlens {

namespace detail {

struct JobState;

struct PromiseBase {
  /// Returns to the task that awaits this one.
  struct Return : std::suspend_always {
    template <class Promise>
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> ended) noexcept {
      return ended.promise().caller;
    }
  };

  std::suspend_always initial_suspend() noexcept { return {}; }
  Return final_suspend() noexcept { return {}; }
  void unhandled_exception() { std::terminate(); }

  JobState* job = nullptr;
  std::coroutine_handle<> caller = std::noop_coroutine();
};

template <class T>
struct PromiseOf : PromiseBase {
  void return_value(T value) { result.emplace(std::move(value)); }
  T take() { return std::move(*result); }

  std::optional<T> result;
};

template <>
struct PromiseOf<void> : PromiseBase {
  void return_void() {}
  void take() {}
};

bool isCancelled(const JobState& job);
void resume(JobState& job, std::coroutine_handle<> waiting);

} // namespace detail

template <class T = void>
class [[nodiscard]] Task {
public:
  struct promise_type : detail::PromiseOf<T> {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_)
      handle_.destroy();
  }

  bool await_ready() const { return false; }
  template <class Promise>
  std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> caller) {
    // A job that has cancelled itself starts nothing new.
    if (detail::isCancelled(*caller.promise().job))
      return std::noop_coroutine();
    handle_.promise().job = caller.promise().job;
    handle_.promise().caller = caller;
    return handle_;
  }
  T await_resume() { return handle_.promise().take(); }

private:
  friend class Job;
  friend void detail::resume(detail::JobState& job, std::coroutine_handle<> waiting);
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

/// Runs one task at a time. Starting another cancels the last, and so does destroying the job. A
/// task may cancel its own job: it then goes on until it next waits.
class Job {
public:
  Job() = default;
  ~Job() { cancel(); }
  Q_DISABLE_COPY_MOVE(Job)

  /// The task runs at once, until it must wait. `then` is called once the job has ended.
  void start(Task<> task, std::function<void()> then = {});
  template <class T>
  void start(Task<T> task, std::type_identity_t<std::function<void(T)>> then = [](const T&) {}) {
    const auto result = std::make_shared<std::optional<T>>();
    start(store(std::move(task), result),
          [result, then = std::move(then)] { then(std::move(**result)); });
  }

  void cancel();
  bool isRunning() const;

private:
  template <class T>
  static Task<> store(Task<T> task, std::shared_ptr<std::optional<T>> result) {
    result->emplace(co_await task);
  }

  std::shared_ptr<detail::JobState> state_;
};

/// Holds jobs that go on side by side, until they end or the group is destroyed.
class JobGroup {
public:
  /// Returns a job that is not running.
  Job& idle() {
    const auto found = std::ranges::find_if_not(jobs_, &Job::isRunning);
    return found != jobs_.end() ? *found : jobs_.emplace_back();
  }

private:
  std::list<Job> jobs_;
};

/// Makes a QFuture awaitable. If its promise is dropped without a result, the task never goes on.
template <class T>
class FutureAwaiter {
public:
  explicit FutureAwaiter(QFuture<T> future) : future_(std::move(future)) {}
  ~FutureAwaiter() { future_.cancel(); }
  Q_DISABLE_COPY_MOVE(FutureAwaiter)

  bool await_ready() const { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> waiting) {
    QObject::connect(watcher_.get(), &QFutureWatcherBase::finished, watcher_.get(),
                     [this, waiting] {
                       if (!future_.isCanceled())
                         detail::resume(*waiting.promise().job, waiting);
                     });
    watcher_->setFuture(future_);
  }
  T await_resume() {
    if constexpr (!std::is_void_v<T>)
      return future_.takeResult();
  }

private:
  QFuture<T> future_;
  std::unique_ptr<QFutureWatcher<T>, DeleteLater> watcher_{new QFutureWatcher<T>};
};

template <class T>
FutureAwaiter<T> operator co_await(QFuture<T> future) {
  return FutureAwaiter<T>(std::move(future));
}

template <class T>
void fulfil(QPromise<T>& promise, std::type_identity_t<T> value) {
  promise.start();
  promise.addResult(std::move(value));
  promise.finish();
}

/// Runs `work` on another thread, unless the task is cancelled before a thread is free.
template <class Work>
Task<std::invoke_result_t<Work>> inBackground(Work work) {
  co_return co_await QtConcurrent::run(&backgroundPool(), std::move(work));
}

Task<> delay(int milliseconds);

/// Runs the tasks side by side, and returns their results in order. There must be at least one.
template <class T>
Task<std::vector<T>> allOf(std::vector<Task<T>> tasks) {
  std::vector<T> results(tasks.size());
  size_t left = tasks.size();
  QPromise<bool> done;
  std::vector<Job> jobs(tasks.size());
  for (size_t index = 0; index < tasks.size(); ++index)
    jobs[index].start(std::move(tasks[index]), [&, index](T result) {
      results[index] = std::move(result);
      if (--left == 0)
        fulfil(done, true);
    });
  co_await done.future();
  co_return results;
}

/// Runs events until the task is over. The window never waits like this.
template <class T>
T waitFor(Task<T> task) {
  QEventLoop loop;
  Job job;
  if constexpr (std::is_void_v<T>) {
    job.start(std::move(task), [&] { loop.quit(); });
    if (job.isRunning())
      loop.exec();
  } else {
    std::optional<T> result;
    job.start(std::move(task), [&](T value) {
      result.emplace(std::move(value));
      loop.quit();
    });
    if (!result)
      loop.exec();
    return std::move(*result);
  }
}

} // namespace passlens
