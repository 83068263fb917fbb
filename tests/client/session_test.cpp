#include "core/client/process/pass_catalog.h"
#include "core/client/run/session.h"
#include "tests/support/events.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QDateTime>

#include <csignal>

namespace passlens::test {
namespace {

std::shared_ptr<Session> started(const QByteArray& source, const QString& pipeline,
                                 Limits limits = {}) {
  return Session::start({{"model.mlir", source, *parsePipeline(pipeline)}}, limits);
}

std::shared_ptr<Session> ended(const QByteArray& source, const QString& pipeline,
                               Limits limits = {}) {
  auto session = started(source, pipeline, limits);
  EXPECT_TRUE(eventually([&] { return !session->isRunning(); }));
  return session;
}

QByteArray textAt(Session& session, int step) {
  const auto text = waitFor(session.ask(protocol::AskExport{{step}}));
  return text ? *text : text.error().message.toUtf8();
}

/// Step 2 depends on the file "number".
std::shared_ptr<Session> endedOnNumber(const Scratch& scratch) {
  const QString pipeline = "cse,read-number{file=" + scratch.write("number", "1") + "},symbol-dce";
  auto session = Session::start({{.source = "func.func @f() -> i32 {\n%0 = arith.constant 0 : i32\n"
                                            "return %0 : i32 }",
                                  .pipeline = *parsePipeline(pipeline),
                                  .loading = {.passPlugins = {DEMO_PLUGIN}}}},
                                {});
  EXPECT_TRUE(eventually([&] { return !session->isRunning(); }));
  return session;
}

std::shared_ptr<Session> entered(const Session& session, int step) {
  auto inside = session.into({step});
  EXPECT_TRUE(eventually([&] { return !inside->isRunning(); }));
  return inside;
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
  const int last = findStep(session->plan(), "last")->value;
  const QByteArray before = textAt(*session, last);
  ASSERT_EQ(kill(session->engineProcessId(), SIGKILL), 0);
  EXPECT_THAT(before, Has("linalg.generic"));
  EXPECT_EQ(textAt(*session, last), before);
  EXPECT_EQ(session->steps().last().status, StepStatus::Ok);
}

TEST(Session, AStepThatComesOutDifferentlyInAnotherEngineIsRefused) {
  const Scratch scratch;
  const auto session = endedOnNumber(scratch);
  EXPECT_THAT(textAt(*session, 2), Has("constant 1 "));
  scratch.write("number", "2");
  const qint64 engine = session->engineProcessId();
  ASSERT_EQ(kill(engine, SIGKILL), 0);
  ASSERT_TRUE(eventually([&] { return session->engineProcessId() != engine; }));
  for (const int step : {3, 2})
    EXPECT_THAT(textAt(*session, step), Has("step 2 (read-number) came out differently"));
  EXPECT_THAT(textAt(*session, 1), Has("constant 0 "));
}

TEST(Session, APassIsEnteredOnlyIfItAndThoseBeforeItDoTheSameAgain) {
  const Scratch scratch;
  const auto session = endedOnNumber(scratch);
  const auto early = entered(*session, 2);
  ASSERT_FALSE(early->refusal());
  scratch.write("number", "2");
  for (const int step : {2, 3})
    EXPECT_THAT(entered(*session, step)->refusal().value_or(Error()).message,
                AllOf(Has("read-number"), Has("came out differently")));
  // The IR after a rewrite is made by one more run of the pass.
  EXPECT_THAT(textAt(*early, 1), Not(Has("constant 2 ")));
  EXPECT_FALSE(entered(*session, 1)->refusal());
}

TEST(Session, ALogThatChangesInPlaceStopsItsRunAndBlamesNoPass) {
  const Scratch scratch;
  const QByteArray log =
      QByteArray("// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n").repeated(2000);
  for (const qsizetype newSize : {qsizetype{0}, log.size()}) {
    const QString path = scratch.write("a.log", log);
    QFile file(path);
    ASSERT_TRUE(file.open(QIODevice::ReadWrite) &&
                file.setFileTime(QDateTime::fromSecsSinceEpoch(1), QFile::FileModificationTime));
    const auto mapped = MappedFile::open(path);
    const auto session = Session::start({{"a.log", (*mapped)->bytes()}}, {});
    ASSERT_TRUE(file.write("// other") && file.flush() && file.resize(newSize));
    ASSERT_TRUE(eventually([&] { return !session->isRunning(); }));
    EXPECT_THAT(session->refusal().value_or(Error()).message, Has("'a.log' has changed on disk"));
    EXPECT_THAT(session->steps(), IsEmpty());
  }
}

TEST(Session, ACrashOfThePrinterNamesTheStepAndThePrinting) {
  const auto session =
      Session::start({{.source = "func.func @f(%x: f32) {\n%y = \"demo.twice\"(%x) {unprintable} : "
                                 "(f32) -> f32\nreturn }",
                       .pipeline = *parsePipeline("symbol-dce"),
                       .loading = {.dialectPlugins = {DEMO_PLUGIN}}}},
                     {});
  ASSERT_TRUE(eventually([&] { return !session->isRunning(); }));
  const auto listing = waitFor(session->ask(protocol::AskListing{{1}}));
  ASSERT_FALSE(listing);
  EXPECT_EQ(listing.error().message, "printing step 1 (symbol-dce) crashed with SIGABRT");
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
  Job().start(session->ask(protocol::AskGraph{}), [](const auto&) { ADD_FAILURE(); });
  const auto graph = waitFor(session->ask(protocol::AskGraph{{1}}));
  ASSERT_TRUE(graph);
  EXPECT_EQ(graph->nodes.size(), 20'004);
}

} // namespace passlens::test
