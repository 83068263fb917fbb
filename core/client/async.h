#pragma once

#include "core/model/result.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QThreadPool>

#include <functional>
#include <memory>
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

/// Runs `work` on another thread, and gives its result to `done` on the main one.
template <class Work, class Done>
void inBackground(Wanted wanted, const Work& work, Done done) {
  QThreadPool::globalInstance()->start([wanted, work, done]() mutable {
    auto deliver = [wanted = std::move(wanted), done = std::move(done), result = work()]() mutable {
      if (wanted())
        done(std::move(result));
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(deliver));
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
