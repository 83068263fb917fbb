#pragma once

#include "core/engine/queries/graph.h"
#include "core/engine/queries/history.h"
#include "core/engine/queries/listing.h"
#include "core/engine/sources/text_source.h"
#include "core/model/text/diff.h"

namespace passlens::fuzz {

/// Makes all that the views make of a step that is only text.
inline void showStep(const StepStore& steps, StepIndex step) {
  const Page before(
      textListingOf(*steps.snapshotOf(std::max(step.previous(), StepIndex())), steps.lineage()));
  const Page after(textListingOf(steps.snapshotOf(step).value(), steps.lineage()));
  diffPages(before, after);
  graphOf(step, steps, [] { return false; });
  historyOf({.source = {2, 0}}, step, steps);
}

} // namespace passlens::fuzz
