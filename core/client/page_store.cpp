#include "core/client/page_store.h"

namespace passlens {

bool PageStore::Fetch::isWanted() const {
  return std::ranges::any_of(readers, [](const Reader& reader) { return reader.wanted(); });
}

void PageStore::request(StepIndex step, Wanted wanted, Reply<PagePtr> reply) {
  step = firstWithListingOf(session_.steps(), step);
  if (const PagePtr* page = pages_.object(step.value))
    return reply(*page);
  const bool isUnderWay = fetches_.contains(step);
  fetches_[step].readers.push_back({std::move(wanted), std::move(reply)});
  if (!isUnderWay)
    fetch(step);
}

void PageStore::fetch(StepIndex step) {
  const Wanted wanted = [this, step, isLatest = fetches_[step].interest.renew()] {
    // Until somebody asks this, a fetch that lost its readers can be taken over by a new one.
    if (isLatest() && !fetches_.at(step).isWanted())
      fetches_.erase(step);
    return isLatest();
  };
  session_.ask(protocol::AskListing{step}, wanted,
               [this, step, wanted](const Result<Listing>& listing) {
                 if (!listing)
                   return deliver(step, listing.error());
                 inBackground(
                     wanted, [source = *listing] { return makeLarge<Page>(source); },
                     [this, step](const PagePtr& page) { deliver(step, page); });
               });
}

void PageStore::deliver(StepIndex step, const Result<PagePtr>& page) {
  if (page)
    pages_.insert(step.value, new PagePtr(*page), (*page)->listing.text.size());
  const std::vector<Reader> readers = std::move(fetches_.extract(step).mapped().readers);
  for (const Reader& reader : readers)
    if (reader.wanted())
      reader.reply(page);
}

} // namespace passlens
