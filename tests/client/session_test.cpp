#include "core/client/pass_catalog.h"
#include "core/client/session.h"
#include "tests/support/events.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <csignal>

namespace passlens::test {
namespace {

std::shared_ptr<Session> started(const QByteArray& source, const QString& pipeline,
                                 Limits limits = {}) {
  return Session::start({"model.mlir", source, *parsePipeline(pipeline)}, limits);
}

std::shared_ptr<Session> ended(const QByteArray& source, const QString& pipeline,
                               Limits limits = {}) {
  auto session = started(source, pipeline, limits);
  EXPECT_TRUE(eventually([&] { return !session->isRunning(); }));
  return session;
}

QByteArray textAt(Session& session, int step) {
  const auto text = waitFor<QByteArray>(
      [&](const auto& reply) { session.ask(protocol::AskExport{{step}}, always, reply); });
  return text ? *text : text.error().message.toUtf8();
}

} // namespace

TEST(Session, ACrashMarksItsStepAndEarlierStepsSurvive) {
  const auto session = ended(knownCase("slice_resource"), "cse,canonicalize,cse");
  ASSERT_EQ(session->steps().size(), 3);
  const Step last = session->steps().last();
  EXPECT_EQ(last.status, StepStatus::Crashed);
  EXPECT_THAT(last.cause, Has("canonicalize crashed with SIG"));
  EXPECT_THAT(last.backtrace, Contains(Has("mlir::tosa::SliceOp::fold")));
  EXPECT_THAT(last.printed, Has("dense_resource<weights>"));
  EXPECT_THAT(textAt(*session, 1), Has("tosa.slice"));
  EXPECT_EQ(textAt(*session, 2), "step 2 has no IR");
}

TEST(Session, ACrashWhileLoadingMarksStepZero) {
  const auto session = ended(knownCase("reshape_zero"), "default");
  ASSERT_EQ(session->steps().size(), 1);
  EXPECT_THAT(session->steps()[0].cause, Has("loading the file crashed"));
}

TEST(Session, AStackOverflowInTheParserHasABacktrace) {
  // Signs nest without brackets, so no limit stops them.
  const auto session = ended("module attributes {x.a = affine_map<(d0) -> (" +
                                 QByteArray("- ").repeated(2'000'000) + "d0)>} {}",
                             "cse");
  EXPECT_EQ(session->steps()[0].cause, "loading the file crashed with SIGSEGV");
  EXPECT_THAT(session->steps()[0].backtrace, Contains(Has("libMLIR")));
}

TEST(Session, AHangIsEndedAtTheLimit) {
  const auto session = ended(knownCase("hang_dead_loop"), "canonicalize", {.seconds = 3});
  EXPECT_EQ(session->steps().last().status, StepStatus::TimedOut);
  EXPECT_THAT(
      session->steps().last().cause,
      Has("canonicalize did not finish within the limit of 3 s; its latest rewrite was fold"));
}

TEST(Session, AMemoryBlowUpIsEndedAtTheLimit) {
  const auto session = ended(R"(func.func @f(%m: memref<?xf32>, %x: f32) {
      affine.for %i = 0 to 100000000 { affine.store %x, %m[%i] : memref<?xf32> }
      return })",
                             "affine-loop-unroll{unroll-factor=-1}", {.megabytes = 150});
  EXPECT_EQ(session->steps().last().status, StepStatus::OutOfMemory);
  EXPECT_THAT(session->steps().last().cause, AllOf(Has("affine-loop-unroll"), Has("150 MB")));
  EXPECT_THAT(textAt(*session, 0), Has("affine.for"));
}

TEST(Session, FinishedStepsAreReadWhileAPassRunsAndAfterAStop) {
  const auto session = started(knownCase("hang_dead_loop"), "symbol-dce,canonicalize");
  ASSERT_TRUE(eventually([&] { return session->steps().size() == 2; }));
  EXPECT_THAT(textAt(*session, 1), Has("cf.cond_br"));
  EXPECT_TRUE(session->isRunning());

  const qint64 engine = session->engineProcessId();
  session->stop();
  EXPECT_TRUE(eventually([&] { return !isAlive(engine); }));
  EXPECT_THAT(textAt(*session, 1), Has("cf.cond_br"));
}

TEST(Session, AnEngineThatIsKilledIsReplaced) {
  const auto session = ended(example("lowering"), "default");
  const QByteArray before = textAt(*session, 16);
  ASSERT_EQ(kill(session->engineProcessId(), SIGKILL), 0);
  EXPECT_THAT(before, Has("linalg.generic"));
  EXPECT_EQ(textAt(*session, 16), before);
  EXPECT_EQ(session->steps().last().status, StepStatus::Ok);
}

TEST(Session, WhatAPassPrintsBelongsToItsStep) {
  const auto session = ended(example("lowering"), "cse,print-op-stats,cse");
  EXPECT_THAT(session->steps()[2].printed, Has("tosa.reduce_max"));
  EXPECT_EQ(session->steps()[1].printed + session->steps()[3].printed, "");
}

TEST(PassCatalog, ListsPassesPipelinesAndOptions) {
  PassCatalog catalog;
  catalog.load({});
  ASSERT_TRUE(eventually([&] { return !catalog.passes().isEmpty(); }));
  for (const char* name :
       {"cse", "tosa-to-linalg-pipeline", "swap-slice-of-pad", "approximate-math"}) {
    ASSERT_TRUE(catalog.find(name)) << name;
    EXPECT_NE(catalog.find(name)->description, "");
  }
  const QList<OptionInfo> options = catalog.find("canonicalize")->options;
  const auto simplify = std::ranges::find(options, "region-simplify", &OptionInfo::name);
  ASSERT_NE(simplify, options.end());
  EXPECT_THAT(simplify->choices, ElementsAre("disabled", "normal", "aggressive"));
}

TEST(Session, AWithdrawnGraphLeavesLaterQuestionsTheirOwnAnswers) {
  const auto session =
      ended("func.func @f(%x: f32) {" +
                QByteArray("func.call @f(%x) : (f32) -> ()\n").repeated(20'000) + "return }",
            "cse");
  Interest interest;
  session->ask(protocol::AskGraph{}, interest.renew(), [](const auto&) { ADD_FAILURE(); });
  interest.drop();
  const auto graph = waitFor<Graph>(
      [&](const auto& reply) { session->ask(protocol::AskGraph{{1}}, always, reply); });
  ASSERT_TRUE(graph);
  EXPECT_EQ(graph->nodes.size(), 20'004);
}

} // namespace passlens::test
