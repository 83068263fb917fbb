#include "core/model/formats/sketch.h"
#include "core/model/formats/test_file.h"
#include "core/model/formats/text_ir.h"
#include "core/model/log/log_steps.h"
#include "core/model/pipeline/opt_spelling.h"
#include "core/model/text/page.h"
#include "tests/support/matchers.h"

namespace passlens::test {
namespace {

/// "name(operands)->types" for each op, with a dot for each op around it.
QStringList outlineOf(const QByteArray& text) {
  const Sketch sketch = sketchOf(viewOf(text));
  QStringList lines;
  for (const Sketch::Op& op : sketch.ops) {
    std::string line;
    for (int block = op.block; block >= 0; block = sketch.ops[sketch.blocks[block].owner].block)
      line += '.';
    line += op.name;
    for (const int operand : op.operands)
      line += ' ' + std::string(sketch.values[operand].name);
    for (const int result : op.results)
      line += " > " + std::string(sketch.values[result].type);
    for (const int block : op.successors)
      line += " ^" + std::to_string(block);
    lines += QString::fromStdString(line);
  }
  return lines;
}

QStringList passesIn(const QByteArray& text) {
  const Log log = readLog(viewOf(text));
  QStringList passes;
  const LogSteps read = stepsOf(compilationsOf(log)[0]);
  for (const LogStep& step : read.steps)
    passes +=
        step.pass.name + '=' +
        (step.step.doubts.isChangeUnknown ? "?"
                                          : read.tree.textOf(step.slot, step.time).text.mid(8, 1));
  return passes;
}

QByteArray dump(const char* when, const char* pass, const char* symbol) {
  return QByteArray("// -----// IR Dump ") + when + " X (" + pass + ") //----- //\nmodule @" +
         symbol + " {\n}\n\n\n";
}

} // namespace

TEST(Sketch, ReadsUnknownSyntaxByItsPunctuation) {
  EXPECT_THAT(outlineOf(R"(#map = affine_map<(d0) -> (d0)>
util.func public @main(%x: tensor<2xf32>,
                       %n: i32) -> tensor<2xf32> attributes {
    tf.name = "x"} {
  %0:2 = stablehlo.while(%i = %n, %y = %x) : i32, tensor<2xf32>
   cond {
    %c = stablehlo.compare LT, %i, %n : (i32, i32) -> i1 loc("a")
    stablehlo.return %c : i1
  } do {
    stablehlo.return %i, %y : i32, tensor<2xf32>
  }
  %1 = "flow.call"(%0#1) ({
  ^bb0(%in: f32):
    flow.br ^bb1  // %0 in a comment
  ^bb1:
    flow.yield %in, %late
  ^bb2:
    %late = flow.cast %in : f32 to !flow.t<"q">
  }) : (tensor<2xf32>) -> !torch.vtensor<[2],f32>
  return %1
})"),
              ElementsAre("util.func", ".stablehlo.while %n %x > i32 > tensor<2xf32>",
                          "..stablehlo.compare %i %n > i1", "..stablehlo.return %c",
                          "..stablehlo.return %i %y", ".flow.call %0 > !torch.vtensor<[2],f32>",
                          "..flow.br ^4", "..flow.yield %in %late", "..flow.cast %in > ",
                          ".return %1"));
}

TEST(Log, HeadersOfEveryRelease) {
  for (const char* line :
       {"// -----// IR Dump After CSE (cse) //----- //", "// *** IR Dump After cse ***",
        "no line end// -----// IR Dump After CSEPass: cse{a=1} //----- //",
        "// -----// IR Dump After (anonymous namespace)::CSE Failed (cse) ('func.func' operation: "
        "@f) //----- //"})
    EXPECT_EQ(dumpHeaderOf(line).value_or(DumpHeader()).pass.name, "cse") << line;
  EXPECT_FALSE(dumpHeaderOf("// CHECK: // -----// IR Dump After CSE (cse) //----- //"));
}

TEST(Log, ADumpBeforeAPassIsTheResultOfTheOneBefore) {
  EXPECT_THAT(passesIn(dump("After", "p", "a") + dump("After", "q", "b")),
              ElementsAre("input=a", "p=?", "q=b"));
  EXPECT_THAT(passesIn(dump("Before", "p", "a") + dump("Before", "q", "b")),
              ElementsAre("input=a", "p=b", "q=?"));
  EXPECT_THAT(passesIn(dump("Before", "p", "a") + dump("After", "p", "b") +
                       dump("Before", "q", "b") + dump("After", "q", "c")),
              ElementsAre("input=a", "p=b", "q=c"));
}

TEST(Sketch, AResultsTypeIsRightOrAbsent) {
  EXPECT_THAT(outlineOf(R"(hw.module @m(in %a : i4, in %f : f32) {
  %p = comb.parity %a : i4
  %e = math.fpowi %f, %a : f32, i4
  %s = arith.addi %a, %a : i4
  %c = arith.cmpi eq, %a, %a : i4
  %g = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %k = func.constant @f : (i32) -> f32
  %t:2 = mine.split %a : (i4) -> (i1, i3)
  store %s, %t#1 : i4
})"),
              ElementsAre("hw.module", ".comb.parity %a > ", ".math.fpowi %f %a > ",
                          ".arith.addi %a %a > i4", ".arith.cmpi %a %a > ",
                          ".llvm.getelementptr %p > ", ".func.constant > ",
                          ".mine.split %a > i1 > i3", ".store %s %t"));
}

TEST(TextIr, OnlyWhatTheProgramSaysIsAChange) {
  const QByteArray plain = R"(func.func @f(%a: f32, %b: f32) {
  %0 = my.op %a, %b {map = affine_map<(d0) -> (d0)>} : f32
  %1 = my.constant dense<[1, 2]> : tensor<2xi8>
  return
})";
  const auto isSameWith = [&](const QList<std::pair<QByteArray, QByteArray>>& edits) {
    QByteArray edited = plain;
    for (const auto& [from, to] : edits)
      edited.replace(from, to);
    return TextIr(plain).isSameAs(TextIr(edited));
  };
  EXPECT_TRUE(isSameWith({{"%a", "%first"}, {"%0", "%7"}}));
  EXPECT_TRUE(isSameWith({{"affine_map<(d0) -> (d0)>", "#map"},
                          {"func.func", "#map = affine_map<(d0) -> (d0)>\nfunc.func"}}));
  EXPECT_TRUE(isSameWith({{"f32,", "f32 loc(\"a)\":1:2),"},
                          {"return\n}", "return loc(#loc)\n}\n#loc = loc(unknown)"}}));
  EXPECT_TRUE(isSameWith({{"dense<[1, 2]>", "dense_resource<__elided__>"}}));
  EXPECT_TRUE(isSameWith({{"return\n}", "return\n}\n\n{-#\n  x: {\n    w: \"0x04\"\n  }\n#-}"}}));
  EXPECT_TRUE(TextIr("#in = #my.inner<1>\nmy.op {a = #my.outer<b = #in>}")
                  .isSameAs(TextIr("my.op {a = #my.outer<b = <1>>}")));
  EXPECT_FALSE(TextIr("my.op {a = #my.one<1>}").isSameAs(TextIr("my.op {a = #my.other<1>}")));
  EXPECT_FALSE(isSameWith({{"op %a, %b", "op %b, %a"}}));
  EXPECT_FALSE(isSameWith({{"[1, 2]", "[1, 3]"}}));
  EXPECT_FALSE(isSameWith({{"-> (d0)", "-> (0)"}}));
  EXPECT_FALSE(
      isSameWith({{"dense<[1, 2]> : tensor<2xi8>", "dense_resource<__elided__> : tensor<2xi16>"}}));
}

TEST(TestFile, APartKeepsItsLines) {
  const QByteArray text = "// RUN: x\n// -----\nfunc.func @a() {\n}\n  // -----\r\nmodule {}\n";
  EXPECT_THAT(partTitlesOf(text), ElementsAre("line 2, @a", "line 5"));
  EXPECT_EQ(*onlyPart(text, 2), "\n\n\n\n  // -----\r\nmodule {}\n");
  EXPECT_EQ(onlyPart(text, 3).error().message, "there is no part 3: the file has 2 parts");
}

TEST(TestFile, AReproducersPipelineIsUnescaped) {
  const QByteArray text = R"x({-# external_resources: { mlir_reproducer: {
      verify_each: true, pipeline: "any(p{a=\22%b\\\22})" } } #-})x";
  EXPECT_EQ(reproducerPipelineOf(text), "any(p{a=\"%b\\\"})");
}

} // namespace passlens::test
