#pragma once

// These functions turn what the recorder holds into the values that are sent to the client.

#include "core/model/run/rewrite.h"
#include "core/recorder/rewrite_log.h"
#include "core/recorder/snapshots/lineage.h"

namespace passlens {

void setOpCounts(Step& step, const OpCounts& counts);

QString patternNameOf(const Attempt& attempt);
void addPartsOfTransform(Rewrite& rewrite, const RewriteLog::Event& event);
Rewrite rewriteOf(const Attempt& attempt, OpId op, const Lineage& lineage);
/// Returns the totals of each pattern, slowest first.
QList<PatternTally> talliesOf(const RewriteLog& log);
/// Returns a log's tries in order, and numbers those that applied. `only` limits them to one op.
QList<Rewrite> triesIn(const RewriteLog& log, const Lineage& lineage, OpId only = OpId::None);

/// Makes `RewriteLog::Settings::isDisabled` for one step, or nothing if all its patterns are on.
/// The index in `all` of each entry that keeps a pattern from being tried goes into `met`.
std::function<bool(const Attempt&, OpId)> disablerOf(const QList<DisabledPattern>& all,
                                                     StepIndex step, QList<int>* met = nullptr);

} // namespace passlens
