#include "tests/engine/finished_engine.h"

namespace passlens::test {
namespace {

QByteArray listedWeights(char digit) {
  return FinishedEngine("%0 = arith.constant dense<\"0x00" + QByteArray(8190, digit) +
                            "\"> : tensor<1024xf32>",
                        "")
      .listing()
      .text;
}

} // namespace

TEST(Listing, ALargeConstantShowsItsSizeAndTellsItselfFromAnother) {
  EXPECT_THAT(listedWeights('1'),
              AllOf(Has("dense<… 1,024 values, 4.0 KiB, 0x"), Not(Has("11111111"))));
  EXPECT_NE(listedWeights('1'), listedWeights('2'));
}

TEST(Listing, OfManyLikeOpsIsWhatMlirPrints) {
  QByteArray source =
      "llvm.func @f(%p: !llvm.ptr, %x: i32) {\nllvm.br ^go\n^go: llvm.indirectbr %p "
      ": !llvm.ptr, [^a, ^b]\n^a: llvm.return\n^b:\n";
  source += QByteArray("llvm.add %x, %x : i32\n").repeated(2100) + "llvm.return }";
  FinishedEngine run(source, "");
  EXPECT_EQ(run.steps[0].ops, 2106);
  EXPECT_TRUE(run.listing().text.trimmed() == run.text().trimmed());
}

TEST(Listing, EachOpIsOnItsLineOfTheExport) {
  FinishedEngine run(example("approximation"));
  const QByteArrayList lines = run.text().split('\n');
  const Listing listing = run.listing();
  EXPECT_EQ(listing.ops.size(), run.steps.last().ops);
  for (const ListedOp& op : listing.ops)
    EXPECT_THAT(lines[op.line - 1], Has(op.name.section('.', -1).toUtf8()));
}

TEST(Listing, AStepSharesThatOfTheStepBeforeOnlyIfItIsTheSame) {
  FinishedEngine run(example("lowering"));
  int shared = 0;
  for (const Step& step : run.steps) {
    const StepIndex first = firstWithListingOf(run.steps, step.index);
    EXPECT_EQ(run.ask(protocol::AskListing{first}), run.ask(protocol::AskListing{step.index}));
    shared += first == step.index ? 0 : 1;
  }
  EXPECT_GE(shared, 10);
}

} // namespace passlens::test
