#pragma once

#include "core/client/session.h"
#include "core/model/text/page.h"

#include <QCache>

#include <map>

namespace passlens {

/// The pages of one session. Each is fetched once, however many views ask, and the latest are kept.
class PageStore {
public:
  explicit PageStore(Session& session) : session_(session) {}

  /// The reply comes at once if the page is at hand.
  void request(StepIndex step, Wanted wanted, Reply<PagePtr> reply);

private:
  struct Reader {
    Wanted wanted;
    Reply<PagePtr> reply;
  };
  struct Fetch {
    Interest interest;
    std::vector<Reader> readers;
    bool isWanted() const;
  };

  void fetch(StepIndex step);
  void deliver(StepIndex step, const Result<PagePtr>& page);

  Session& session_;
  QCache<int, PagePtr> pages_{512 << 20};
  std::map<StepIndex, Fetch> fetches_;
};

} // namespace passlens
