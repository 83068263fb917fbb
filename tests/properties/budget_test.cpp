#include "core/engine/engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

/// With a budget for almost nothing, a step answers as it did when it was the latest.
void checkReplay(protocol::Run request) {
  request.snapshotBytes = drawFrom<qint64>({0, 30'000});
  std::optional<Engine> engine;
  const auto answersAbout = [&](StepIndex step) {
    return QList{engine->answer(protocol::AskListing{step}),
                 engine->answer(protocol::AskGraph{step}),
                 engine->answer(protocol::AskExport{step, ExportFormat::Mlir, true})};
  };
  QList<QList<protocol::Answer>> first;
  engine.emplace(request, [&](const protocol::FromEngine& message) {
    if (const auto* step = std::get_if<Step>(&message))
      first += answersAbout(step->index);
  });
  engine->run();
  for (int round = 0; round < 4; ++round) {
    const int step = drawBetween(0, first.size() - 1);
    RC_ASSERT(std::holds_alternative<Listing>(first[step][0]));
    RC_ASSERT(answersAbout({step}) == first[step]);
  }
}

} // namespace

RC_GTEST_PROP(Budget, ADroppedStepIsMadeAgainUnnoticed, ()) {
  protocol::Run request{
      {"<stdin>", drawNetwork(), {.preset = drawFrom<QString>({"default", "to-llvm"})}}};
  if (drawBetween(0, 3) == 0)
    request.config.disabledPatterns += {"TanhApproximation"};
  checkReplay(request);
}

TEST(Budget, OnlyADroppedStepIsReplayed) {
  for (const qint64 budget : {0LL, 1LL << 40}) {
    Engine engine({.config = {"<stdin>", example("decomposition")}, .snapshotBytes = budget},
                  [](const protocol::FromEngine&) {});
    engine.run();
    int passes = 0;
    for (int round = 0; round < 2; ++round)
      engine.answer(protocol::AskListing{{3}}, {[&](double) { ++passes; }});
    EXPECT_EQ(passes, budget == 0 ? 2 : 0);
  }
}

} // namespace passlens::test
