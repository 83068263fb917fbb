#pragma once

#include "core/engine/record/lineage.h"
#include "core/engine/record/snapshot.h"
#include "core/model/rewrite.h"

namespace passlens {

/// Runs a pass again, on a clone of the IR before it, and gives the patterns that were tried on an
/// op and did not apply, each with each of its reasons once.
QList<Rewrite> whyNot(OpId op, const Snapshot& before, const PassSpec& pass,
                      const QList<Omission>& omissions, const Lineage& lineage);

/// Puts that list under each "failed to legalize" of a step, as notes.
void explainFailures(Step& step, const Snapshot& before, const PassSpec& pass,
                     const QList<Omission>& omissions, const Lineage& lineage);

} // namespace passlens
