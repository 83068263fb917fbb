#pragma once

#include "core/model/result.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QThreadPool>

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace passlens {

/// Whether somebody still waits for a result. Work that is not wanted is not started, and its
/// result is not delivered.
using Wanted = std::function<bool()>;

template <class T>
using Reply = std::function<void(Result<T>)>;

inline bool always() {
  return true;
}

/// Wants only its latest request, and nothing once it is destroyed.
class Interest {
public:
  Wanted renew() {
    latest_ = std::make_shared<bool>();
    return [request = std::weak_ptr(latest_)] { return !request.expired(); };
  }
  void drop() { latest_.reset(); }

private:
  std::shared_ptr<bool> latest_;
};

/// For an object that may be let go of while it is emitting a signal.
struct DeleteLater {
  void operator()(QObject* object) const {
    object->disconnect();
    object->deleteLater();
  }
};

/// It is held while a task is sent to another thread, and passed before the task runs there. Qt's
/// queues order the two threads too, but where ThreadSanitizer cannot see it.
inline std::recursive_mutex handoverGate;

inline void passHandoverGate() {
  const std::scoped_lock passing(handoverGate);
}

/// Not Qt's global pool, for which its painter waits.
inline QThreadPool& backgroundPool() {
  static QThreadPool* const pool = [] {
    auto* made = new QThreadPool;
    // A short task must not wait for long ones.
    made->setMaxThreadCount(made->maxThreadCount() + 4);
    qAddPostRoutine([] { backgroundPool().waitForDone(); });
    return made;
  }();
  return *pool;
}

template <class Task>
void runIn(QThreadPool& pool, Task task) {
  struct Runnable : QRunnable {
    explicit Runnable(Task&& own) : task(std::move(own)) {}
    void run() override {
      passHandoverGate();
      task();
    }
    Task task;
  };
  const std::scoped_lock sending(handoverGate);
  pool.start(new Runnable(std::move(task)));
}

void runOnThreadOf(QObject* object, auto task) {
  const std::scoped_lock sending(handoverGate);
  QMetaObject::invokeMethod(
      object,
      [task = std::move(task)]() mutable {
        passHandoverGate();
        task();
      },
      Qt::QueuedConnection);
}

/// Freeing a million small things takes as long as several frames.
template <class T>
void discardInBackground(T large) {
  // There is no pool any more while the program ends.
  if (QCoreApplication::instance() && !QCoreApplication::closingDown())
    runIn(backgroundPool(), [kept = std::move(large)] {});
}

/// For a value that may be large, whichever thread lets go of it last.
template <class T, class... Arguments>
std::shared_ptr<const T> makeLarge(Arguments&&... arguments) {
  return {new T(std::forward<Arguments>(arguments)...),
          [](const T* large) { discardInBackground(std::unique_ptr<const T>(large)); }};
}

/// Runs `work` on another thread, and gives its result to `done` on the main one.
template <class Work, class Done>
void inBackground(Wanted wanted, Work work, Done done) {
  runIn(backgroundPool(), [wanted = std::move(wanted), work = std::move(work),
                           done = std::move(done)]() mutable {
    runOnThreadOf(QCoreApplication::instance(),
                  [wanted = std::move(wanted), done = std::move(done), result = work()]() mutable {
                    if (wanted())
                      done(std::move(result));
                  });
  });
}

/// Starts a request and runs events until its reply. Not for the window, which never waits.
template <class T>
Result<T> waitFor(const std::function<void(Reply<T>)>& start) {
  std::optional<Result<T>> result;
  QEventLoop loop;
  start([&](Result<T> reply) {
    result = std::move(reply);
    loop.quit();
  });
  if (!result)
    loop.exec();
  return std::move(*result);
}

} // namespace passlens
