#include "core/model/ir/listing.h"

#include "core/model/text/page.h"

#include <QLocale>

#include <algorithm>
#include <ranges>
#include <set>

namespace passlens {

const ListedOp* Listing::opAt(int line) const {
  const auto after = std::ranges::upper_bound(ops, line, {}, &ListedOp::line);
  return after == ops.begin()
             ? nullptr
             : &*std::ranges::lower_bound(ops, std::prev(after)->line, {}, &ListedOp::line);
}

const ListedOp* Listing::firstNamed(const QString& name) const {
  const auto first = std::ranges::find(ops, name, &ListedOp::name);
  return first == ops.end() ? nullptr : &*first;
}

QByteArray withShortLines(const QByteArray& text) {
  constexpr qsizetype longest = 20'000;
  // The end of a line is kept, since it shows whether the line opens a region.
  constexpr qsizetype end = 200;
  QByteArray shortened;
  qsizetype copied = 0;
  for (const std::string_view line : splitLines(viewOf(text))) {
    if (std::ssize(line) <= longest)
      continue;
    const qsizetype start = line.data() - text.constData();
    shortened += QByteArrayView(text).sliced(copied, start + longest - end - copied);
    shortened +=
        " … " +
        QLocale(QLocale::English).formattedDataSize(std::ssize(line) - longest, 1).toUtf8() +
        " more, 0x" +
        // A hash keeps lines distinct that differ only in the part cut out.
        QByteArray::number(static_cast<quint64>(std::hash<std::string_view>()(line.substr(
                                                    longest - end, line.size() - longest)) >>
                                                40),
                           16) +
        " … ";
    copied = start + std::ssize(line) - end;
  }
  return copied == 0 ? text : shortened.append(QByteArrayView(text).sliced(copied));
}

OpFinder::OpFinder(const Listing& listing) {
  for (const ListedOp& op : std::views::reverse(listing.ops)) {
    if (op.id == OpId::None)
      continue;
    byId_.resize(std::max(byId_.size(), static_cast<size_t>(op.id) + 1));
    byId_[static_cast<size_t>(op.id)] = &op;
  }
}

const ListedOp* OpFinder::find(OpId id) const {
  return static_cast<size_t>(id) < byId_.size() ? byId_[static_cast<size_t>(id)] : nullptr;
}

std::vector<int> OpFinder::linesOf(const QList<OpId>& ops) const {
  std::set<int> lines;
  for (const OpId id : ops)
    if (const ListedOp* op = find(id))
      lines.insert(op->line);
  return {lines.begin(), lines.end()};
}

const ListedOp* OpFinder::originOf(const ListedOp& later) const {
  const ListedOp* nearest = nullptr;
  for (const OpId origin : later.ancestors)
    if (const ListedOp* op = find(origin))
      nearest = op;
  return nearest;
}

} // namespace passlens
