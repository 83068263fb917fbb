#include "core/engine/load/context.h"
#include "core/engine/print/stencils.h"
#include "tests/engine/finished_engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"

#include <mlir/Parser/Parser.h>

#include <rapidcheck/gtest.h>

namespace passlens::test {

namespace {

/// A module as MLIR prints it, and as it comes from stencils.
struct BothWays {
  explicit BothWays(const QByteArray& source) {
    const auto context = makeContext();
    const auto module =
        mlir::parseSourceString<mlir::ModuleOp>(source.toStdString(), context.get());
    if (!module)
      throw std::runtime_error("it does not parse");
    const auto flags = mlir::OpPrintingFlags().assumeVerified();
    ConstantTexts constants;
    // It is not shared, since printing leaves aliases in it.
    Naming unprinted(*module, flags);
    const auto repeats = repeatsIn(*module);
    repeatedOps = repeats ? repeats->repeatedOps : 0;
    if (const auto skeleton = repeats ? skeletonOf(*repeats, flags, constants) : std::nullopt)
      quick = stencilled(*repeats, *skeleton, unprinted, constants);
    Naming naming(*module, flags);
    plain = printoutOf(*module, naming, constants);
  }

  Printout plain;
  std::optional<Printout> quick;
  qint64 repeatedOps = 0;
};

void expectAlike(const QByteArray& source, int repeatedOps) {
  const BothWays printed(source);
  ASSERT_TRUE(printed.quick);
  EXPECT_EQ(printed.quick->text.toStdString(), printed.plain.text.toStdString());
  EXPECT_EQ(printed.quick->lines, printed.plain.lines);
  EXPECT_EQ(printed.repeatedOps, repeatedOps);
}

} // namespace

RC_GTEST_PROP(Stencils, GiveWhatMlirPrintsAtAnyStep, ()) {
  const QByteArray source = drawNetwork();
  RC_LOG() << source.toStdString();
  FinishedEngine run(source, "to-llvm");
  for (int round = 0; round < 4; ++round) {
    const BothWays printed(run.ask(protocol::AskExport{{drawBetween(0, run.steps.size() - 1)}}));
    RC_ASSERT(printed.quick.has_value());
    RC_ASSERT(printed.quick->text.toStdString() == printed.plain.text.toStdString());
    RC_ASSERT(printed.quick->lines == printed.plain.lines);
  }
}

TEST(Stencils, OpsDifferByTheirPropertiesAndByWhichOperandsAreOne) {
  expectAlike(R"(func.func @f(%a: i32, %b: i32) {
    %0 = arith.addi %a, %a : i32
    %1 = arith.addi %a, %b : i32
    %2 = arith.addi %1, %0 : i32
    %3 = arith.addi %1, %0 overflow<nsw> : i32
    %4 = arith.addi %1, %0 {note = "%v1 and %v2 are only text"} : i32
    %5 = arith.addi %4, %3 {note = "%v1 and %v2 are only text"} : i32
    return })",
              2);
}

TEST(Stencils, ResultsKeepTheirGroupsAndNames) {
  const QByteArray ops = R"(
    %pairN:2 = func.call @g(%a) : (i32) -> (i32, i32)
    %sumN, %carryN = arith.addui_extended %pairN#1, %pairN#0 : i32, i1
    %loopN:2 = scf.while (%x = %sumN, %y = %a) : (i32, i32) -> (i32, i32) {
      %one = arith.constant 1 : i32
      scf.condition(%carryN) %one, %y : i32, i32
    } do { ^bb0(%x: i32, %y: i32):
      %one = arith.constant 1 : i32
      scf.yield %one, %x : i32, i32
    })";
  expectAlike("func.func private @g(i32) -> (i32, i32) func.func @f(%a: i32) -> i32 {" +
                  QByteArray(ops).replace('N', "1") + QByteArray(ops).replace('N', "2") +
                  " return %loop2#1 : i32 }",
              7);
}

TEST(Stencils, AnOpIsPrintedAsItsPlaceDemands) {
  expectAlike(R"(func.func @f(%c: i1) {
    func.call @f(%c) : (i1) -> ()
    scf.if %c { func.call @f(%c) : (i1) -> () } else { func.call @f(%c) : (i1) -> () }
    cf.cond_br %c, ^next(%c : i1), ^last
  ^next(%d: i1):
    func.call @f(%d) : (i1) -> ()
    cf.br ^last
  ^last:
    return }
  module { func.func @f(%c: i1) { func.call @f(%c) : (i1) -> ()
    return } })",
              1);
}

TEST(Stencils, LabelsNameTheirOwnBlocksAndPredecessors) {
  QByteArray blocks;
  for (int block = 0; block < 12; ++block)
    blocks += "^b" + QByteArray::number(block) + "(%i" + QByteArray::number(block) + ": i32):\n" +
              "cf.cond_br %c, ^b" + QByteArray::number((block + 1) % 12) + "(%x : i32), ^end\n";
  expectAlike(
      "func.func @f(%c: i1, %x: i32) { cf.switch %x : i32, [default: ^end, 1: ^b3(%x : i32)]\n" +
          blocks + R"(
  ^lost: cf.cond_br %c, ^end, ^end
  ^other: cf.cond_br %c, ^end, ^lost
  ^end: scf.execute_region { cf.br ^inner
    ^inner: scf.yield }
    return })",
      11);
}

TEST(Stencils, ALongLoopIsOpened) {
  expectAlike(
      "func.func @f(%n: index, %m: memref<f32>, %x: f32) { scf.for %i = %n to %n step %n {" +
          QByteArray("memref.store %x, %m[] : memref<f32>\n").repeated(300) + "} return }",
      299);
}

TEST(Stencils, EachConstantShowsItsOwnElements) {
  const auto weights = [](char digit) {
    return "dense<\"0x00" + QByteArray(254, digit) + "\"> : tensor<32xf32>\n";
  };
  expectAlike("%0 = arith.constant " + weights('1') + "%1 = arith.constant " + weights('2') + R"(
    %2 = arith.constant dense<0.5> : tensor<32xf32>
    %3 = arith.constant dense_resource<missing> : tensor<1xf32>
    %4 = arith.constant dense_resource<present> : tensor<1xf32>
    %5 = arith.constant {same = dense<1> : tensor<2xi8>} dense<1> : tensor<2xi8>
    %6 = arith.constant {same = dense<1> : tensor<2xi8>} dense<[2, 3]> : tensor<2xi8>
    {-# dialect_resources: { builtin: { present: "0x040000000000803F" } } #-})",
              2);
}

TEST(Stencils, WhatTheyCannotVouchForIsLeftToMlir) {
  EXPECT_FALSE(BothWays(R"(%0 = "mine.op"() : () -> i32)").quick);
  EXPECT_FALSE(BothWays("%0 = arith.constant {note = #mine<two\nlines>} 1 : i32").quick);
}

TEST(Stencils, ALongListingHasEachOpOnItsLineOfTheExport) {
  QByteArray source = "func.func @f(%0: tensor<4xf32>) -> tensor<4xf32> {\n";
  for (int op = 1; op <= 1000; ++op)
    source += '%' + QByteArray::number(op) + " = tosa.exp %" + QByteArray::number(op - 1) +
              " : (tensor<4xf32>) -> tensor<4xf32>\n";
  FinishedEngine run(source + "return %1000 : tensor<4xf32> }");
  const Listing listing = run.listing();
  EXPECT_EQ(listing.text.trimmed(), run.text().trimmed());
  ASSERT_EQ(listing.ops.size(), run.steps.last().ops);
  const QByteArrayList lines = listing.text.split('\n');
  for (const ListedOp& op : listing.ops)
    ASSERT_THAT(lines[op.line - 1], Has(op.name.section('.', -1).toUtf8()));
}

} // namespace passlens::test
