#pragma once

#include "core/model/log/compilations.h"
#include "core/model/log/slot_tree.h"
#include "core/model/run/step.h"

namespace passlens {

/// One step of the timeline that is reconstructed from a log.
struct LogStep {
  PassSpec pass;
  /// All but what comes from reading the step's IR.
  Step step;
  /// The step replaces what this slot has at `timeBefore` with what it has at `time`.
  int slot = SlotTree::root;
  int timeBefore = 0;
  int time = 0;
  /// Whether the slot has the very same text at both times.
  bool isRepeat = false;

  int shownSlot() const { return step.doubts.isAlone ? slot : SlotTree::root; }
};

struct LogSteps {
  SlotTree tree;
  /// There are none if no dump has IR.
  std::vector<LogStep> steps;
};

/// `onRead` is called once each dump has been read.
LogSteps stepsOf(
    const Compilation& compilation,
    const std::function<void(const Dump&)>& onRead = [](const Dump&) {});

} // namespace passlens
