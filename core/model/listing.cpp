#include "core/model/listing.h"

#include <algorithm>
#include <set>

namespace passlens {

const ListedOp* Listing::opAt(int line) const {
  const auto after = std::ranges::upper_bound(ops, line, {}, &ListedOp::line);
  return after == ops.begin()
             ? nullptr
             : &*std::ranges::lower_bound(ops, std::prev(after)->line, {}, &ListedOp::line);
}

OpFinder::OpFinder(const Listing& listing) {
  byId_.reserve(listing.ops.size());
  for (const ListedOp& op : listing.ops)
    byId_.emplace(op.id, &op);
}

const ListedOp* OpFinder::find(OpId id) const {
  const auto found = byId_.find(id);
  return found == byId_.end() ? nullptr : found->second;
}

std::vector<int> OpFinder::linesOf(const QList<OpId>& ops) const {
  std::set<int> lines;
  for (const OpId id : ops)
    if (const ListedOp* op = find(id))
      lines.insert(op->line);
  return {lines.begin(), lines.end()};
}

const ListedOp* OpFinder::forebearOf(const ListedOp& later) const {
  const ListedOp* nearest = nullptr;
  for (const OpId forebear : later.forebears)
    if (const ListedOp* op = find(forebear))
      nearest = op;
  return nearest;
}

} // namespace passlens
