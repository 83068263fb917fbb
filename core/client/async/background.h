#pragma once

#include <QCoreApplication>
#include <QThreadPool>

#include <memory>

namespace passlens {

/// Deletes an object that may be released while it is emitting a signal.
struct DeleteLater {
  void operator()(QObject* object) const {
    object->disconnect();
    object->deleteLater();
  }
};

/// Background work has a pool of its own, since Qt's painter waits for the global one.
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

/// Deletes an object on another thread. Freeing a million small objects would stall the window for
/// several frames.
template <class T>
void deleteInBackground(T* large) {
  // The pool is not available while the program shuts down.
  if (QCoreApplication::instance() && !QCoreApplication::closingDown())
    backgroundPool().start([large] { delete large; });
  else
    delete large;
}

template <class T, class... Arguments>
std::shared_ptr<const T> makeLarge(Arguments&&... arguments) {
  return {new T(std::forward<Arguments>(arguments)...), deleteInBackground<const T>};
}

} // namespace passlens
