#include "tests/engine/finished_engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"
#include "tests/support/programs.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

/// A pass of to-llvm that rewrites a network, from outside and from inside.
struct EnteredPass {
  protocol::Run request{{"<stdin>", drawNetwork(), {"to-llvm"}}};
  FinishedEngine outside{request};
  StepIndex pass = drawPass();
  FinishedEngine inside{request};
  int count = static_cast<int>(inside.inside.rewrites.size());

  StepIndex drawPass() {
    QList<StepIndex> passes;
    for (const Step& step : outside.steps)
      if (!step.patterns.isEmpty())
        passes += step.index;
    request.into = drawFrom(passes);
    RC_LOG() << request.config.source.toStdString()
             << outside.plan[request.into->value].name.toStdString();
    return *request.into;
  }
  std::string textAt(int rewrite) {
    return inside.ask(protocol::AskExport{{rewrite}}).toStdString();
  }
};

} // namespace

RC_GTEST_PROP(Rewrites, EndInTheIrOfThePlainPass, ()) {
  EnteredPass run;
  const std::string expected = run.outside.ask(protocol::AskExport{run.pass}).toStdString();
  RC_ASSERT(run.inside.inside.caveat.isEmpty());
  RC_ASSERT(run.textAt(run.count + 1) == expected);
  // A conversion does nothing but apply patterns. The greedy driver also moves constants.
  if (run.outside.plan[run.pass.value].name.startsWith("tosa-to-"))
    RC_ASSERT(run.textAt(run.count) == expected);
}

RC_GTEST_PROP(Rewrites, LeaveValidIrWhicheverWayTheyAreReached, ()) {
  EnteredPass run;
  const int rewrite = drawBetween(0, run.count);
  RC_LOG() << " rewrite " << rewrite;
  const std::string forward = run.textAt(rewrite);
  RC_ASSERT(!forward.starts_with('"'));
  FinishedEngine again(run.request);
  again.ask(protocol::AskExport{{run.count}});
  RC_ASSERT(again.ask(protocol::AskExport{{rewrite}}).toStdString() == forward);
}

RC_GTEST_PROP(Rewrites, AddAndRemoveTheOpsThatTheyName, ()) {
  EnteredPass run;
  RC_PRE(run.count > 0 && run.outside.plan[run.pass.value].stage != "codegen");
  const Rewrite rewrite = run.inside.inside.rewrites[drawBetween(0, run.count - 1)];
  RC_LOG() << " rewrite " << rewrite.index;
  const auto namesAt = [&](int step, const QStringList& more) {
    std::multiset<std::string> names;
    for (const GraphNode& node : run.inside.ask(protocol::AskGraph{{step}}).nodes)
      if (node.kind <= NodeKind::Constant)
        names.insert(node.name.toStdString());
    for (const QString& name : more)
      names.insert(name.toStdString());
    names.erase("builtin.unrealized_conversion_cast");
    return names;
  };
  RC_ASSERT(namesAt(rewrite.index - 1, rewrite.added) == namesAt(rewrite.index, rewrite.removed));
}

RC_GTEST_PROP(Cuts, VerifyAndHaveNoOpThatWasTakenOut, ()) {
  FinishedEngine run(drawNetwork(), "");
  const ReductionCandidate whole = run.ask(protocol::AskReductionCandidate{});
  QList<OpId> removed;
  for (const ReductionCandidate::Part& part : whole.parts)
    if (part.tier == 1 && drawBetween(0, 1) == 0)
      removed += part.subject.op;
  const ReductionCandidate cut = run.ask(protocol::AskReductionCandidate{{}, removed});
  RC_ASSERT(!cut.text.isEmpty());
  RC_ASSERT(runMlirOpt({}, cut.text).exitCode == 0);
  RC_ASSERT(cut.ops <= whole.ops - removed.size());
}

} // namespace passlens::test
