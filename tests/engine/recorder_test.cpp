#include "core/engine/load/context.h"
#include "core/recorder/interposition.h"
#include "core/recorder/rewrite_log.h"
#include "core/recorder/snapshots/hook_check.h"
#include "core/recorder/snapshots/recorder.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/WalkPatternRewriteDriver.h>

#include <gmock/gmock.h>

namespace passlens::test {
namespace {

class Recorded : public testing::Test {
protected:
  /// The rewrites that a driver applies with a pattern that turns a product into a sum.
  std::vector<std::string>
  rewritesOf(llvm::function_ref<void(const mlir::FrozenRewritePatternSet&)> drive) {
    mlir::RewritePatternSet patterns(context.get());
    patterns.add(+[](mlir::arith::MulIOp op, mlir::PatternRewriter& rewriter) {
      rewriter.replaceOpWithNewOp<mlir::arith::AddIOp>(op, op.getLhs(), op.getRhs());
      return mlir::success();
    });
    target.addIllegalOp<mlir::arith::MulIOp>();
    target.markUnknownOpDynamicallyLegal([](mlir::Operation*) { return true; });
    recorder.recordInput(SourcePositions(), true);
    RewriteLog log(recorder.tracker(), {recording.lineage().count()});
    log.watch([&] { drive(std::move(patterns)); });
    std::vector<std::string> rewrites;
    for (const RewriteLog::Event& event : log.events())
      for (const RewriteLog::KnownOp& removed : event.removed)
        rewrites.push_back(removed.name.getStringRef().str() + " to " +
                           event.made.at(0).first.name.getStringRef().str());
    return rewrites;
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  SharedModule module = sharedModule(mlir::parseSourceString<mlir::ModuleOp>(
      R"(func.func @f(%x: i8) -> i8 {
           %zero = arith.constant 0 : i8
           %same = arith.addi %x, %zero : i8
           %square = arith.muli %same, %same : i8
           return %square : i8
         })",
      context.get()));
  mlir::Operation* root = module->get();
  mlir::ConversionTarget target{*context};
  Recording recording;
  Recorder recorder{module, recording, {}};
};

} // namespace

TEST_F(Recorded, EachPassOfAPassManagerIsAStep) {
  recorder.recordInput(SourcePositions(), true);
  mlir::PassManager manager(context.get());
  ASSERT_TRUE(
      mlir::succeeded(mlir::parsePassPipeline("symbol-dce,func.func(canonicalize),cse", manager)));
  recorder.attachTo(manager);
  ASSERT_TRUE(mlir::succeeded(manager.run(root)));

  EXPECT_EQ(recorder.latest().index.value, 3);
  EXPECT_EQ(recorder.latest().counts.traced, 4);
  EXPECT_EQ(recording.snapshotOf({0})->owner, recording.snapshotOf({1})->owner);
  EXPECT_NE(recording.snapshotOf({1})->fingerprint, recording.snapshotOf({2})->fingerprint);
  root->walk([](mlir::Operation* op) { EXPECT_EQ(Lineage::idOf(op), OpId::None); });
}

TEST_F(Recorded, TheWalkDriverIsWatched) {
  EXPECT_THAT(rewritesOf([&](const auto& patterns) { mlir::walkAndApplyPatterns(root, patterns); }),
              testing::ElementsAre("arith.muli to arith.addi"));
}

TEST_F(Recorded, APartialConversionOfSeveralOpsIsWatched) {
  EXPECT_THAT(rewritesOf([&](const auto& patterns) {
                EXPECT_TRUE(mlir::succeeded(
                    mlir::applyPartialConversion(llvm::ArrayRef(root), target, patterns)));
              }),
              testing::ElementsAre("arith.muli to arith.addi"));
}

TEST_F(Recorded, AFullConversionOfSeveralOpsIsWatched) {
  EXPECT_THAT(rewritesOf([&](const auto& patterns) {
                EXPECT_TRUE(mlir::succeeded(
                    mlir::applyFullConversion(llvm::ArrayRef(root), target, patterns)));
              }),
              testing::ElementsAre("arith.muli to arith.addi"));
}

TEST_F(Recorded, AnAnalysisConversionAppliesNothing) {
  EXPECT_THAT(rewritesOf([&](const auto& patterns) {
                EXPECT_TRUE(mlir::succeeded(mlir::applyAnalysisConversion(root, target, patterns)));
              }),
              testing::IsEmpty());
}

TEST(Hooks, AllAreInstalled) {
  EXPECT_EQ(checkHooks(), "");
}

TEST(Hooks, OneWithoutAnOriginalIsReportedAndNotCalled) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto callMissing = [] {
    const Original missing(+[] { return 1; }, "noSuchFunction");
    std::fputs(checkHooks().c_str(), stderr);
    missing();
  };
  EXPECT_DEATH(callMissing(), "hides noSuchFunction.*libMLIR lacks noSuchFunction");
}

} // namespace passlens::test
