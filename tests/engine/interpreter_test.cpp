#include "tests/engine/executed.h"

namespace passlens::test {
namespace {

Execution interpreted(const QString& body, const QString& result = "i32") {
  FinishedEngine run(QString(R"(func.func @main() -> %1 {
      %c0 = arith.constant 0 : index  %c2 = arith.constant 2 : index  %zero = arith.constant 0 : i32  %most = arith.constant 2147483647 : i32
      %2
      return %r : %1 })")
                         .arg(result, body)
                         .toUtf8(),
                     "");
  EXPECT_EQ(run.steps[0].diagnostics.value(0).message, "");
  return executionOf(run, "0", {}, {}, Runner::Interpreter);
}

} // namespace

TEST(Interpreter, StopsAtUndefinedBehaviourWithTheOpAndTheCause) {
  for (const auto& [body, message] : std::to_array<std::array<const char*, 2>>({
           {"%m = memref.alloc() : memref<2xi32>\n%r = memref.load %m[%c2] : memref<2xi32>",
            "memref.load at line 4 reads at [2], which is out of range for the sizes [2]"},
           {"%m = memref.alloc() : memref<2xi32>\nmemref.dealloc %m : memref<2xi32>\n%r = "
            "memref.load %m[%c0] : memref<2xi32>",
            "at line 5 reads memory that has been freed"},
           {"%m = memref.alloca() : memref<i1>\n%p = memref.load %m[] : memref<i1>\ncf.assert %p, "
            "\"no\"\n%r = arith.constant 1 : i32",
            "cf.assert at line 5 depends on unwritten memory"},
           {"%r = arith.remui %most, %zero : i32", "arith.remui at line 3 has a division by zero"},
           {"%p = arith.addi %most, %most overflow<nsw> : i32\n%r = arith.divsi %most, %p : i32",
            "arith.divsi at line 4 depends on poison"},
           {"%one = llvm.mlir.constant(1 : i64) : i64\n%m = llvm.alloca %one x i32 : (i64) -> "
            "!llvm.ptr\n%p = llvm.getelementptr %m[1] : (!llvm.ptr) -> !llvm.ptr, i32\n%r = "
            "llvm.load %p : !llvm.ptr -> i32",
            "llvm.load at line 6 reads element 1 of a buffer of 1"},
       })) {
    const Execution execution = interpreted(body);
    EXPECT_TRUE(execution.isUndefined) << body;
    EXPECT_THAT(execution.failure.value_or(Error()).message, Has(message));
  }
}

TEST(Interpreter, KnowsWherePoisonAndUnwrittenMemoryComeFrom) {
  for (const auto& [body, text] : std::to_array<std::array<const char*, 2>>({
           {"%p = arith.shli %most, %most : i32\n%r = arith.addi %p, %zero : i32",
            "poison, from the arith.shli of line 3"},
           {"%f = arith.constant 3.0e9 : f32\n%r = arith.fptosi %f : f32 to i32",
            "poison, from the arith.fptosi of line 4"},
           {"%t = tensor.empty() : tensor<2xi32>\n%r = tensor.extract %t[%c0] : tensor<2xi32>",
            "unwritten, from the tensor.empty of line 3"},
       }))
    EXPECT_EQ(interpreted(body).outputs.value(0).undefinedText(0), text);
  EXPECT_EQ(interpreted("%p = ub.poison : i32\n%no = arith.constant false\n%r = arith.select %no, "
                        "%p, %most : i32")
                .outputs[0]
                .definedness,
            "");
}

TEST(Interpreter, GivesWhatTheDocumentationSaysWhereMlirsLoweringDoesNot) {
  EXPECT_EQ(wholeTextOf(interpreted("%n = index.constant -9223372036854775808\n%d = index.constant "
                                    "10\n%r = index.ceildivs %n, %d",
                                    "index")
                            .outputs[0]
                            .tensor),
            "i64: -922337203685477580");
  EXPECT_EQ(
      wholeTextOf(interpreted("%x = arith.constant -0.5 : f32\n%r = math.ceil %x : f32", "f32")
                      .outputs[0]
                      .tensor),
      "f32: -0");
}

TEST(Interpreter, PacksScansAndMasks) {
  const QString matrix =
      "%t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>\n%e = tensor.empty() : "
      "tensor<2x2x2xi32>\n"
      "%p = linalg.pack %t padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = "
      "[1] inner_tiles = [2] into %e : tensor<2x3xi32> -> tensor<2x2x2xi32>\n";
  for (const auto& [body, type, values] : std::to_array<std::array<QString, 3>>({
           {QString(matrix).replace("%p =", "%r ="), "tensor<2x2x2xi32>",
            "2x2x2xi32: 1 2 4 5 3 0 6 0"},
           {matrix + "%r = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] "
                     "inner_tiles = [2] into %t : tensor<2x2x2xi32> -> tensor<2x3xi32>",
            "tensor<2x3xi32>", "2x3xi32: 1 2 3 4 5 6"},
           {"%t = arith.constant dense<7.0> : tensor<1x4xf32>\n%r = linalg.softmax dimension(1) "
            "ins(%t : tensor<1x4xf32>) outs(%t : tensor<1x4xf32>) -> tensor<1x4xf32>",
            "tensor<1x4xf32>", "1x4xf32: 0.25 0.25 0.25 0.25"},
           {"%v = arith.constant dense<[1, 2, 4]> : vector<3xi32>\n%s = arith.constant dense<10> : "
            "vector<i32>\n%r, %last = vector.scan <add>, %v, %s {inclusive = false, reduction_dim "
            "= 0} : vector<3xi32>, vector<i32>",
            "vector<3xi32>", "3xi32: 10 11 13"},
           {"%v = arith.constant dense<[1, 2, 4]> : vector<3xi32>\n%m = vector.create_mask %c2 : "
            "vector<3xi1>\n%r = vector.mask %m { vector.reduction <add>, %v : vector<3xi32> into "
            "i32 } : vector<3xi1> -> i32",
            "i32", "i32: 3"},
       }))
    EXPECT_EQ(wholeTextOf(interpreted(body, type).outputs.value(0).tensor), values);
}

TEST(Interpreter, HandsOverToTheJitAndSaysWhy) {
  EXPECT_EQ(interpreted("%r = llvm.intr.bswap(%most) : (i32) -> i32").jitReason,
            "the interpreter lacks llvm.intr.bswap");
  const Execution large = interpreted("%m = memref.alloc() : memref<9000x9000xi32>\n%r = "
                                      "memref.load %m[%c0, %c0] : memref<9000x9000xi32>");
  EXPECT_TRUE(large.isHeavy);
  EXPECT_THAT(large.jitReason, Has("more work"));
}

TEST(Interpreter, AnFftOfAnInfinityFollowsThePseudocode) {
  const QByteArray source =
      R"(func.func @main(%a: tensor<1x1x2xf32>, %b: tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>) {
      %r:2 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
      return %r#0, %r#1 : tensor<1x1x2xf32>, tensor<1x1x2xf32> })";
  // The sine of 0 is 0, and that of pi in f64 is not.
  EXPECT_EQ(outputsOf(source, {"1x1x2xf32: 1 inf", "1x1x2xf32: 0"}),
            "1x1x2xf32: inf -inf | 1x1x2xf32: nan -inf");
}

} // namespace passlens::test
