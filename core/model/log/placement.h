#pragma once

#include "core/model/log/slot_tree.h"

#include <span>

namespace passlens {

/// Finds the slot of each dump in a sequence. The time of a dump is its index plus 1.
class DumpPlacer {
public:
  /// `order` may repeat dumps, or run backwards through the log.
  DumpPlacer(SlotTree& tree, std::vector<const Dump*> order);

  /// Returns the index of the first dump that may be all of the IR, or the number of dumps.
  static size_t firstRootIn(const std::vector<const Dump*>& order);
  /// Fills the partial root with the first dump of each op that comes before the whole IR does.
  void startPartially();

  struct Place {
    int slot = SlotTree::root;
    /// If set, the slot is new and loose, and this says why the dump has no place.
    QString doubt;
  };
  Place placeOf(size_t index);
  /// Returns false if the slot had that very text.
  bool put(size_t index, int slot);

  /// Notes that the IR below a slot has changed in a way that no dump shows.
  void markStale(int slot);
  /// Whether the tree is known to differ from the compiler's module.
  bool isStale() const { return staleBelow_ >= 0; }

private:
  std::vector<int> candidatesFor(const Dump& dump);
  /// Returns the slots around the ops that the dump declares.
  std::set<int> slotsBySymbolsIn(const Dump& dump);
  int chooseTwin(size_t index, std::vector<int> twins);
  int commonAncestorOf(const std::vector<int>& slotList) const;
  Place loosePlace(size_t index, bool isAmbiguous);

  SlotTree& tree_;
  std::vector<const Dump*> order_;
  /// Whether the log marks its top-level dumps by blank lines.
  bool marksTopLevel_;
  size_t firstRoot_ = 0;
  int staleBelow_ = -1;
  /// The names that several ops have, as far as is known before the first whole dump.
  std::set<std::pair<std::string, std::string_view>> earlyTwins_;
  /// Maps the index of a dump to the number of twins, and to its own among them or -1.
  std::unordered_map<size_t, std::pair<size_t, int>> twinOfDump_;
};

} // namespace passlens
