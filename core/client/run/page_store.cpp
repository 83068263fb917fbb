#include "core/client/run/page_store.h"

#include "core/model/ir/narrowing.h"

#include <QScopeGuard>

namespace passlens {
namespace {

Task<Result<PagePtr>> fetchPage(std::shared_ptr<Session> session, StepIndex step) {
  const Result<Listing> listing = co_await session->ask(protocol::AskListing{step});
  if (!listing)
    co_return listing.error();
  co_return co_await inBackground([source = *listing] { return makeLarge<Page>(source); });
}

} // namespace

Task<Result<PagePtr>> PageStore::page(StepIndex step) {
  step = firstWithListingOf(session_->steps(), step);
  if (const PagePtr* known = pages_.object(step.value))
    co_return *known;

  const std::shared_ptr<PageStore> kept = shared_from_this();
  Fetch& fetch = fetches_[step];
  const QFuture<Result<PagePtr>> fetched = fetch.readers.emplace_back().future();
  if (!fetch.job.isRunning())
    fetch.job.start(fetchPage(session_, step),
                    [this, step](const Result<PagePtr>& page) { deliver(step, page); });
  // A view that moves on often asks for the same page at once, and can then take the fetch over.
  const auto cancelLater =
      qScopeGuard([this] { QTimer::singleShot(0, this, &PageStore::cancelUnreadFetches); });
  co_return co_await fetched;
}

Task<Result<PagePtr>> PageStore::page(StepIndex step, QString name) {
  const std::pair key(firstWithListingOf(session_->steps(), step).value, name);
  if (const PagePtr* known = parts_.object(key))
    co_return *known;
  const std::shared_ptr<PageStore> kept = shared_from_this();
  const Result<PagePtr> whole = co_await page(step);
  if (!whole || name.isEmpty())
    co_return whole;
  const PagePtr part = co_await inBackground([page = *whole, name] {
    const QByteArray lack =
        "// This step has no " + name.mid(name.startsWith("::") ? 2 : 0).toUtf8() + ".\n";
    return makeLarge<Page>(narrowedTo(page->listing, name).value_or(Listing{lack}));
  });
  parts_.insert(key, new PagePtr(part), part->listing.text.size());
  co_return part;
}

void PageStore::deliver(StepIndex step, const Result<PagePtr>& page) {
  if (page)
    pages_.insert(step.value, new PagePtr(*page), (*page)->listing.text.size());
  for (QPromise<Result<PagePtr>>& reader : fetches_.at(step).readers)
    fulfil(reader, page);
  fetches_.erase(step);
}

void PageStore::cancelUnreadFetches() {
  std::erase_if(fetches_, [](const auto& fetch) {
    return std::ranges::all_of(fetch.second.readers, &QPromise<Result<PagePtr>>::isCanceled);
  });
}

} // namespace passlens
