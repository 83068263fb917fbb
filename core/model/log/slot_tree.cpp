#include "core/model/log/slot_tree.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

namespace passlens {
namespace {

int indentOf(std::string_view text) {
  return static_cast<int>(std::min(text.find_first_not_of(' '), text.size()));
}

int countLineEnds(std::string_view text) {
  return static_cast<int>(QByteArrayView(text).count('\n'));
}

std::string_view lookupNameOf(const OutlinedOp& op) {
  return op.symbol.empty() ? op.name : op.symbol;
}

} // namespace

class SlotTree::Writer {
public:
  Writer(const SlotTree& tree, int time) : tree_(tree), time_(time) {}

  void write(int index, int indent) {
    const Slot& slot = tree_.slots_[index];
    const auto later = std::ranges::upper_bound(slot.versions, time_, {}, &Version::time);
    if (later == slot.versions.begin())
      return;
    const Version& version = *std::prev(later);
    const int shift = indent - version.indent;
    // Inside an op of another dialect, a module needs its full name.
    if (indent > 0 && version.text.starts_with("module") &&
        slot.versions[0].text.substr(slot.versions[0].indent).starts_with("builtin."))
      prefix_ = "builtin.";
    std::string_view rest = version.text;
    int line = version.line;
    for (const int child : version.children) {
      const Version& original = tree_.slots_[child].versions.front();
      if (version.text.empty()) {
        write(child, 0);
        continue;
      }
      writeLines({rest.begin(), original.text.begin()}, line, shift);
      write(child, original.indent + shift);
      rest = {std::min(original.text.end() + 1, rest.end()), rest.end()};
      line = original.line + countLineEnds(original.text) + 1;
    }
    writeLines(rest, line, shift);
    // The braces that a truncated dump lacks are closed here, so that they swallow nothing.
    excerpt.text += QByteArray("}\n").repeated(version.openBraces);
    lines_ += version.openBraces;
  }

  Excerpt excerpt;

private:
  void writeLines(std::string_view text, int logLine, int shift) {
    if (text.empty())
      return;
    excerpt.runs.push_back({lines_ + 1, logLine, shift});
    for (const std::string_view line : splitLines(text)) {
      if (!line.empty() && shift > 0)
        excerpt.text.append(shift, ' ');
      excerpt.text.append(std::exchange(prefix_, ""))
          .append(QByteArrayView(line.substr(std::clamp(-shift, 0, indentOf(line))))) += '\n';
      ++lines_;
    }
  }

  const SlotTree& tree_;
  int time_;
  int lines_ = 0;
  const char* prefix_ = "";
};

SlotTree::SlotTree() {
  slots_.push_back({.versions = {{}}});
}

int SlotTree::add(const OutlinedOp& op, int parent, const Version& first, bool canBeFound) {
  const int slot = static_cast<int>(slots_.size());
  slots_.push_back({op, parent, {first}});
  if (parent >= 0)
    slots_[parent].versions.back().children.push_back(slot);
  if (canBeFound)
    slotsByName_[lookupNameOf(slots_.back().op)].insert(slot);
  return slot;
}

int SlotTree::addToPartialRoot(const Dump& dump) {
  const int slot = add(dump.op, root, {0, dump.ir, dump.line, 0, dump.openBraces}, true);
  notOutlined_.insert(slot);
  return slot;
}

int SlotTree::addLoose(const Dump& dump, int time, bool canBeFound) {
  return loose_.emplace_back(
      add(dump.op, -1, {time, dump.ir, dump.line, 0, dump.openBraces}, canBeFound));
}

void SlotTree::addSlotsIn(int slot) {
  const Version version = slots_[slot].versions.back();
  std::vector<int> slotOfOp;
  for (const OutlinedOp& op : symbolOutlineOf(version.text))
    slotOfOp.push_back(op.parent < 0
                           ? slot
                           : add(op, slotOfOp[op.parent],
                                 {version.time, op.text, version.line + op.line, indentOf(op.text)},
                                 true));
}

void SlotTree::forget(int slot) {
  if (const auto named = slotsByName_.find(lookupNameOf(opOf(slot))); named != slotsByName_.end())
    named->second.erase(slot);
  notOutlined_.erase(slot);
  for (const int child : slots_[slot].versions.back().children)
    forget(child);
}

bool SlotTree::put(int slot, const Dump& dump, int time) {
  if (slot == root)
    for (const int loose : std::exchange(loose_, {}))
      forget(loose);
  Slot& target = slots_[slot];
  if (!target.hasOverlays && target.versions.back().text == dump.ir)
    return false;
  for (const int child : target.versions.back().children)
    forget(child);
  target.versions.push_back({time, dump.ir, dump.line, 0, dump.openBraces});
  target.hasOverlays = false;
  if (slot == root)
    target.op = dump.op;
  for (int outer = target.parent; outer >= 0; outer = parentOf(outer))
    slots_[outer].hasOverlays = true;
  if (!isLoose(slot) && (slot == root || !isFunctionName(dump.op.name)))
    notOutlined_.insert(slot);
  return true;
}

const std::set<int>& SlotTree::slotsCalled(const OutlinedOp& op) {
  static const std::set<int> nothing;
  for (const int slot : std::exchange(notOutlined_, {}))
    addSlotsIn(slot);
  const auto named = slotsByName_.find(lookupNameOf(op));
  return named == slotsByName_.end() ? nothing : named->second;
}

bool SlotTree::covers(int outer, int inner) const {
  while (inner >= 0 && inner != outer)
    inner = parentOf(inner);
  return inner == outer || outer == root;
}

std::vector<int> SlotTree::pathTo(int slot) const {
  std::vector<int> path;
  for (; slot > root; slot = parentOf(slot))
    path.insert(path.begin(), slot);
  return path;
}

PassSpec SlotTree::anchorAt(int slot) const {
  PassSpec anchor;
  for (const int step : pathTo(slot)) {
    anchor.scope = scopeWithin(anchor.scope, opOf(step));
    anchor.nesting += QString::fromStdString(opOf(step).name);
  }
  return anchor;
}

SharedAliases SlotTree::aliasesAt(int time) const {
  const std::vector<Version>& versions = slots_[root].versions;
  const std::string_view text =
      std::prev(std::ranges::upper_bound(versions, std::max(time, 0), {}, &Version::time))->text;
  const std::scoped_lock lock(aliasCache_->mutex);
  if (std::exchange(aliasCache_->text, text.data()) != text.data())
    aliasCache_->aliases = std::make_shared<AliasTable>(text);
  return aliasCache_->aliases;
}

Excerpt SlotTree::textOf(int slot, int time) const {
  Writer writer(*this, time);
  if (slot != root)
    writer.excerpt.aliases = aliasesAt(time);
  writer.write(slot, 0);
  return std::move(writer.excerpt);
}

} // namespace passlens
