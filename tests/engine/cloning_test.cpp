#include "core/engine/load/context.h"
#include "core/recorder/snapshots/cloning.h"
#include "core/recorder/snapshots/same_ir.h"

#include <mlir/Parser/Parser.h>

#include <gtest/gtest.h>

namespace passlens::test {
namespace {

/// Uses before their definitions, of values and of blocks, in an order that no clone has by chance.
constexpr std::string_view tangledFunction = R"(
  func.func @f(%flag: i1, %x: i32) -> i32 {
    cf.cond_br %flag, ^defines, ^defines
  ^uses(%carried: i32):
    %sum = arith.addi %pair#1, %carried : i32
    %twice = arith.muli %sum, %pair#1 : i32
    cf.cond_br %flag, ^uses(%twice : i32), ^ends
  ^defines:
    %pair:2 = scf.execute_region -> (i32, i32) {
      %inner = arith.subi %x, %x : i32
      scf.yield %inner, %x : i32, i32
    }
    cf.br ^uses(%pair#1 : i32)
  ^ends:
    return %sum : i32
  })";

constexpr std::string_view cycleAtTheTop = R"(
  %a = "other.op"(%b, %a) : (i32, i32) -> i32
  %b = "other.op"(%a, %b) <{kept = 1}> {also = 2} : (i32, i32) -> i32)";

/// For each value and block, the places of its uses in their order.
std::vector<std::vector<std::pair<int, unsigned>>> useOrdersIn(mlir::ModuleOp module) {
  llvm::DenseMap<mlir::Operation*, int> numbers;
  module->walk([&](mlir::Operation* op) { numbers.try_emplace(op, numbers.size()); });
  std::vector<std::vector<std::pair<int, unsigned>>> orders;
  const auto add = [&](auto&& used) {
    orders.emplace_back();
    for (auto& use : used.getUses())
      orders.back().emplace_back(numbers.lookup_or(use.getOwner(), -1), use.getOperandNumber());
  };
  module->walk([&](mlir::Block* block) {
    add(*block);
    llvm::for_each(block->getArguments(), add);
    for (mlir::Operation& op : *block)
      llvm::for_each(op.getResults(), add);
  });
  return orders;
}

} // namespace

TEST(Cloning, ACloneIsTheSameIrAndAnExactOneHasItsUsesInOrder) {
  const auto context = makeContext();
  for (const std::string_view source : {tangledFunction, cycleAtTheTop}) {
    const auto module = mlir::parseSourceString<mlir::ModuleOp>(source, context.get());
    ASSERT_TRUE(module) << source;
    const auto orders = useOrdersIn(*module);
    const auto quick = cloneOf(*module, UseOrder::Any);
    const auto exact = cloneOf(*module, UseOrder::Kept);
    EXPECT_EQ(compareIr(*module, *quick), Similarity::Identical);
    EXPECT_EQ(compareIr(*module, *exact), Similarity::Identical);
    EXPECT_EQ(useOrdersIn(*exact), orders);
    EXPECT_NE(useOrdersIn(*quick), orders);
    EXPECT_EQ(useOrdersIn(*module), orders);
  }
}

} // namespace passlens::test
