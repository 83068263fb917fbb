#pragma once

#include "core/model/run/rewrite.h"
#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

/// Reruns a pass on a clone of the IR before it, and returns the patterns that were tried on `op`
/// and did not apply. Each pair of a pattern and a reason is listed once.
QList<Rewrite> whyNot(OpId op, const Snapshot& before, StepIndex step, const PassSpec& pass,
                      const QList<DisabledPattern>& disabledPatterns, const Lineage& lineage);

/// Adds the result of `whyNot` as notes under each "failed to legalize" error of a step.
void explainFailures(Step& step, const Snapshot& before, const PassSpec& pass,
                     const QList<DisabledPattern>& disabledPatterns, const Lineage& lineage);

} // namespace passlens
