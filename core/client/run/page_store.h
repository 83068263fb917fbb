#pragma once

#include "core/client/run/session.h"
#include "core/model/text/page.h"

#include <QCache>

#include <map>

namespace passlens {

/// The pages of one session. Each is fetched once, however many views ask, and the latest are kept.
class PageStore : public QObject, public std::enable_shared_from_this<PageStore> {
public:
  explicit PageStore(std::shared_ptr<Session> session) : session_(std::move(session)) {}

  /// Returns without waiting if the page is cached.
  Task<Result<PagePtr>> page(StepIndex step);
  /// Returns the lines of one function or scope, or a comment that the step lacks it. An empty name
  /// gives the whole page.
  Task<Result<PagePtr>> page(StepIndex step, QString name);

private:
  struct Fetch {
    Job job;
    std::vector<QPromise<Result<PagePtr>>> readers;
  };

  void deliver(StepIndex step, const Result<PagePtr>& page);
  void cancelUnreadFetches();

  std::shared_ptr<Session> session_;
  QCache<int, PagePtr> pages_{512 << 20};
  QCache<std::pair<int, QString>, PagePtr> parts_{64 << 20};
  std::map<StepIndex, Fetch> fetches_;
};

} // namespace passlens
