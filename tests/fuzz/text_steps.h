#pragma once

#include "core/engine/follow/text_recorder.h"
#include "core/engine/inspect/graph.h"
#include "core/engine/inspect/history.h"
#include "core/engine/load/transcript.h"
#include "core/engine/print/listing.h"
#include "core/model/text/diff.h"

namespace passlens::fuzz {

/// Steps that are only text, and all that the views make of them.
struct TextSteps {
  std::unique_ptr<mlir::MLIRContext> context = makeTranscriptContext();
  Recording recording;
  TextRecorder recorder{*context, recording};

  void show(StepIndex step) const {
    const Page before(textListingOf(*recording.snapshotOf(std::max(step.previous(), StepIndex())),
                                    recording.lineage()));
    const Page after(textListingOf(recording.snapshotOf(step).value(), recording.lineage()));
    diffPages(before, after);
    graphOf(step, recording, [] { return false; });
    historyOf({.source = {2, 0}}, step, recording);
  }
};

} // namespace passlens::fuzz
