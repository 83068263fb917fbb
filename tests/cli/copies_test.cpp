#include "tests/support/matchers.h"
#include "tests/support/programs.h"

namespace passlens::test {
namespace {

const QByteArray copies =
    R"(func.func @f(%t: tensor<8xf32>, %u: tensor<8xf32>, %w: tensor<8xf32>, %v: f32, %i: index)
    -> (f32, f32, tensor<8xf32>, tensor<4xf32>, tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.insert %v into %t[%i] : tensor<8xf32>
  %old = tensor.extract %t[%i] : tensor<8xf32>
  %part = tensor.extract_slice %u[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.insert %v into %u[%i] : tensor<8xf32>
  %late = tensor.extract %part[%i] : tensor<4xf32>
  %constant = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %c = tensor.insert %v into %constant[%i] : tensor<4xf32>
  %d = tensor.insert %v into %w[%i] : tensor<8xf32>
  return %old, %late, %a, %c, %b, %d : f32, f32, tensor<8xf32>, tensor<4xf32>, tensor<8xf32>, tensor<8xf32>
})";

QByteArray explained(int line, const QString& options = {}, const QByteArray& model = copies,
                     const QString& earlier = {}) {
  return runPasslens(
             {"explain", "-", "--stage", "codegen", "--line", QString::number(line), "--pipeline",
              earlier + "one-shot-bufferize{bufferize-function-boundaries " + options + '}'},
             model)
      .out;
}

} // namespace

TEST(WhyThisCopy, NamesTheDefinitionTheWriteAndTheReadOfItsOwnConflict) {
  EXPECT_THAT(explained(3),
              AllOf(Has("Copies 32 bytes"), Has("an argument of the func.func of line 1"),
                    Has("The write: the tensor.insert of line 3"),
                    Has("The read: the tensor.extract of line 4"), Not(Has("line 7"))));
}

TEST(WhyThisCopy, FindsAConflictThroughAnAlias) {
  EXPECT_THAT(explained(5),
              AllOf(Has("Copies 16 bytes"), Has("The write: the tensor.insert of line 6"),
                    Has("The read: the tensor.extract of line 7"), Not(Has("line 4"))));
}

TEST(WhyThisCopy, FindsAConflictOnALoopsArgumentAndInACallee) {
  const QByteArray model = R"(func.func private @writes(tensor<8xf32>)
func.func @f(%t: tensor<8xf32>, %v: f32, %i: index) -> tensor<8xf32> {
  %r = scf.for %j = %i to %i step %i iter_args(%x = %t) -> tensor<8xf32> {
    %y = tensor.insert %v into %x[%j] : tensor<8xf32>
    %old = tensor.extract %x[%i] : tensor<8xf32>
    scf.yield %y : tensor<8xf32>
  }
  call @writes(%r) : (tensor<8xf32>) -> ()
  return %r : tensor<8xf32>
})";
  EXPECT_THAT(explained(4, "allow-return-allocs-from-loops", model),
              AllOf(Has("argument of the scf.for of line 3"), Has("tensor.extract of line 5")));
  EXPECT_THAT(explained(8, "allow-return-allocs-from-loops", model),
              AllOf(Has("The write: the func.call of line 8"), Has("func.return of line 9")));
}

TEST(WhyThisCopy, NamesAValueThatMustNotBeWritten) {
  EXPECT_THAT(explained(9),
              AllOf(Has("arith.constant of line 8 must not be written"), Not(Has("The read"))));
}

TEST(WhyThisCopy, SaysWhenThereIsNoneOrOnlyTheOptionMakesOne) {
  EXPECT_THAT(explained(10), Has("no buffer and no copy"));
  EXPECT_THAT(explained(10, "copy-before-write"),
              AllOf(Has("copy-before-write"), Has("would write in place"), Not(Has("The read"))));
  EXPECT_THAT(
      explained(3, "copy-before-write"),
      AllOf(Has("copy-before-write"), Has("of its own too"), Has("tensor.extract of line 4")));
}

TEST(WhyThisCopy, AsksTheAnalysisOfAScriptThatBufferizes) {
  const QByteArray model =
      R"(func.func @f(%a: tensor<8x8xf32>, %c: tensor<8x8xf32>, %i: index) -> (tensor<8x8xf32>, f32) {
  %p = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %old = tensor.extract %c[%i, %i] : tensor<8x8xf32>
  return %p, %old : tensor<8x8xf32>, f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %m = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t, %l = transform.structured.tile_using_for %m tile_sizes [4] : (!op) -> (!op, !op)
    %b = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!op) -> !op
    transform.yield
  }
})";
  const auto explanationOf = [&](const char* line) {
    return runPasslens({"explain", "-", "--stage", "codegen", "--line", line, "--pipeline",
                        "transform-interpreter"},
                       model)
        .out;
  };
  EXPECT_THAT(explanationOf("3"), Has("no buffer and no copy"));
  EXPECT_THAT(explanationOf("2"),
              AllOf(Has("Copies 256 bytes"), Has("The write: the scf.for of line 2"),
                    Has("The read: the tensor.extract of line 3")));
}

TEST(WhyThisCopy, DoesNotBlameAReadThatAnEarlierPassRemoved) {
  const QByteArray unused =
      R"(func.func @f(%t: tensor<8xf32>, %v: f32, %i: index) -> tensor<8xf32> {
  %a = tensor.insert %v into %t[%i] : tensor<8xf32>
  %old = tensor.extract %t[%i] : tensor<8xf32>
  return %a : tensor<8xf32>
})";
  EXPECT_THAT(explained(2, "copy-before-write", unused, "cse,"),
              AllOf(Has("would write in place"), Has("earlier passes have removed that reason"),
                    Has("tensor.extract of line 3")));
}

} // namespace passlens::test
