#pragma once

#include "core/model/log/dumps.h"
#include "core/model/log/excerpt.h"

#include <deque>
#include <mutex>
#include <set>
#include <unordered_map>

namespace passlens {

/// The IR of a log at each moment. A slot is the place of an op that a pass may run on, and a dump
/// replaces what is in one slot. Nothing is copied, so a dump costs its own size. Times only count
/// the dumps in the order in which they were put in.
class SlotTree {
public:
  static constexpr int root = 0;

  SlotTree();

  /// Replaces what is in a slot, and so all slots below it. Returns false if it had that very text.
  bool put(int slot, const Dump& dump, int time);
  /// Adds a slot for a dump that stands in for part of a module that the log has not shown.
  int addToPartialRoot(const Dump& dump);
  /// Adds a slot for a dump that has no known place. It lasts until the root is replaced.
  int addLoose(const Dump& dump, int time, bool canBeFound);

  /// Returns the present slots below the root that have this op's symbol, or its name if it has
  /// none.
  const std::set<int>& slotsCalled(const OutlinedOp& op);
  const OutlinedOp& opOf(int slot) const { return slots_[slot].op; }
  /// Returns -1 for the root and for a loose slot.
  int parentOf(int slot) const { return slots_[slot].parent; }
  bool isLoose(int slot) const { return slot != root && parentOf(slot) < 0; }
  bool isPartial() const { return slots_[root].versions.back().text.empty(); }
  /// Whether `inner` is `outer` or below it.
  bool covers(int outer, int inner) const;
  /// Returns the slots from below the root down to `slot`. They sort in the order of the text.
  std::vector<int> pathTo(int slot) const;
  /// Returns the `scope` and the `nesting` of a pass that ran on a slot.
  PassSpec anchorAt(int slot) const;

  /// Returns nothing for a time before the slot was made.
  Excerpt textOf(int slot, int time = INT_MAX) const;

private:
  struct Version {
    int time = 0;
    std::string_view text;
    int line = 0;
    int indent = 0;
    int openBraces = 0;
    /// The slots in this text, which are made only once a dump may go into one.
    std::vector<int> children;
  };
  struct Slot {
    OutlinedOp op;
    int parent = -1;
    std::vector<Version> versions;
    /// Whether a slot below has been replaced since the last version.
    bool hasOverlays = false;
  };
  class Writer;

  int add(const OutlinedOp& op, int parent, const Version& first, bool canBeFound);
  void addSlotsIn(int slot);
  void forget(int slot);
  SharedAliases aliasesAt(int time) const;

  std::deque<Slot> slots_;
  std::unordered_map<std::string_view, std::set<int>> slotsByName_;
  std::set<int> notOutlined_;
  std::vector<int> loose_;
  /// The aliases of one version of the root, which all its functions share.
  struct AliasCache {
    std::mutex mutex;
    const char* text = nullptr;
    SharedAliases aliases;
  };
  std::unique_ptr<AliasCache> aliasCache_ = std::make_unique<AliasCache>();
};

} // namespace passlens
