#include "core/model/listing.h"

#include <algorithm>

namespace passlens {

const ListedOp* Listing::opAt(int line) const {
  const auto after = std::ranges::upper_bound(ops, line, {}, &ListedOp::line);
  return after == ops.begin() ? nullptr : &*std::prev(after);
}

OpFinder::OpFinder(const Listing& listing) {
  byId_.reserve(listing.ops.size());
  for (const ListedOp& op : listing.ops) {
    byId_.emplace(op.id, &op);
    if (op.source)
      bySource_.emplace(op.source, &op);
  }
}

const ListedOp* OpFinder::find(OpId id) const {
  const auto found = byId_.find(id);
  return found == byId_.end() ? nullptr : found->second;
}

const ListedOp* OpFinder::findNearest(const Subject& subject, const QString& name) const {
  const ListedOp* same = find(subject.op);
  if (same && (name.isEmpty() || same->name == name))
    return same;
  const auto [first, end] = bySource_.equal_range(subject.source);
  const auto named =
      std::find_if(first, end, [&](auto& entry) { return entry.second->name == name; });
  if (named != end)
    return named->second;
  return same || first == end ? same : first->second;
}

} // namespace passlens
