#include "tests/engine/finished_engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {

RC_GTEST_PROP(Lineage, ForwardAndBackAgree, ()) {
  const QByteArray source = drawNetwork();
  RC_LOG() << source.toStdString();
  FinishedEngine run(source, "to-llvm");
  const StepIndex last = run.at("last");
  for (const Step& step : run.steps)
    RC_ASSERT(step.traced >= 0.99 * step.ops);

  const StepIndex late{drawBetween(1, last.value)};
  const StepIndex early{drawFrom<int>({0, drawBetween(0, late.value - 1)})};
  const auto relatives = [&](OpId op, StepIndex from, StepIndex to) {
    return run.ask(protocol::AskHistory{last, {from, {op}}}).opsAt(to);
  };
  const auto check = [&](StepIndex from, StepIndex to) {
    const OpId op = drawFrom(run.ask(protocol::AskListing{from}).ops).id;
    const QList<OpId> others = relatives(op, from, to);
    RC_ASSERT(to > from || !others.isEmpty());
    for (const OpId other : others.mid(0, 30))
      RC_ASSERT(relatives(other, to, from).contains(op));
  };
  check(early, late);
  check(late, early);
}

} // namespace passlens::test
