#include "core/model/tensor/npy.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

namespace passlens::test {

TEST(RunCommand, ReadsAndWritesNpy) {
  const Scratch scratch;
  const QString input = scratch.write("in.npy", npyOf(tensorFrom("4xf32: 1 2 -3 0.5")));
  EXPECT_EQ(runPasslens({"run", "--input", input, "-", "--output", scratch.filePath("out.npy")},
                        knownCase("two_functions"))
                .exitCode,
            0);
  EXPECT_EQ(wholeTextOf(*readNpy(contentOf(scratch.filePath("out.npy")))), "4xf32: 3 6 -9 1.5");

  const Outcome wrong = runPasslens({"run", "-", "--input", input}, knownCase("intdiv_runtime"));
  EXPECT_EQ(wrong.exitCode, 2);
  EXPECT_THAT(wrong.err, Has("argument 1 needs 2xi32"));
}

TEST(RunCommand, AValueThatDoesNotFitItsTypeIsRefused) {
  const Scratch scratch;
  for (const auto& [type, values, misfit] : std::to_array<std::array<const char*, 3>>(
           {{"i4", "2xi8: -8 7", ""},
            {"i4", "2xi8: 7 100", "100 at [1]"},
            {"i4", "2xi8: 8 0", "8 at [0]"},
            {"i4", "2xui8: 15 0", ""},
            {"i4", "2xui8: 16 0", "16 at [0]"},
            {"i48", "2xi64: 0 140737488355328", "140737488355328 at [1]"},
            {"bf16", "2xf32: 0.1 -inf", ""},
            {"f8E5M2", "2xf32: 1 1e6", "at [1]"}})) {
    const Outcome outcome = runPasslens(
        {"run", "-", "--at", "0", "--input", scratch.write("in.npy", npyOf(tensorFrom(values)))},
        QString("func.func @main(%x: tensor<2x%1>) -> tensor<2x%1> { return %x : tensor<2x%1> }")
            .arg(type)
            .toUtf8());
    EXPECT_EQ(outcome.exitCode, *misfit ? 2 : 0) << values;
    EXPECT_THAT(outcome.err, Has(misfit));
  }
}

TEST(RunCommand, TheRunnersFunctionsPrint) {
  const Outcome outcome =
      runPasslens({"run", "-", "--at", "0"}, R"(func.func private @printMemrefF32(tensor<*xf32>)
      func.func @main() {
        %c = "tosa.const"() <{values = dense<[-1.5, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
        %0 = tosa.abs %c : (tensor<2xf32>) -> tensor<2xf32>
        %1 = tensor.cast %0 : tensor<2xf32> to tensor<*xf32>
        call @printMemrefF32(%1) : (tensor<*xf32>) -> ()
        return })");
  EXPECT_EQ(outcome.exitCode, 0);
  EXPECT_THAT(outcome.out, Has("[1.5,  2]"));
}

TEST(RunCommand, ATrapAndAnEndlessLoopAreReported) {
  for (const auto& [body, cause] :
       {std::pair("llvm.intr.trap\n return", "llvm.intr.trap at line 2 traps"),
        {"cf.br ^again\n^again: cf.br ^again", "within the limit of 3 s"}}) {
    const Outcome outcome = runPasslens({"run", "-", "--at", "0", "--timeout", "3", "--json"},
                                        QByteArray("func.func @main() {\n") + body + '}');
    EXPECT_EQ(outcome.exitCode, 3);
    EXPECT_THAT(outcome.json("error").toString(), Has(cause));
  }
}

TEST(RunCommand, AnUnclearEntryListsTheChoices) {
  const Outcome outcome = runPasslens({"run", "-", "--at", "0"},
                                      "func.func @a() { return }\nfunc.func @b() { return }");
  EXPECT_EQ(outcome.exitCode, 2);
  EXPECT_THAT(outcome.err, Has("from a, b"));
}

TEST(BlameCommand, NamesThePassAndTheLineOfEachKnownFault) {
  for (const auto& [name, pass, op, line] :
       {std::tuple("reduce_max_neg_inf", "tosa-to-linalg", "tosa.reduce_max", 2),
        {"resize_bilinear_i8", "tosa-to-linalg", "tosa.resize", 5},
        {"negate_twice_i8", "tosa-optional-decompositions", "tosa.negate", 4},
        {"poly_cbrt", "approximate-math", "math.cbrt", 2}}) {
    const Outcome outcome =
        runPasslens({"blame", "-", "--json", "--preset", "edges"}, knownCase(name));
    EXPECT_EQ(outcome.exitCode, 1) << name;
    EXPECT_EQ(outcome.json("pass").toString(), pass);
    EXPECT_EQ(outcome.json("op").toString(), op);
    EXPECT_EQ(outcome.json("line").toInt(), line);
  }
}

TEST(BlameCommand, FindsAFaultInTheMiddleOfAModel) {
  const Outcome outcome = runPasslens({"blame", "-", "--json", "--preset", "zeros"},
                                      R"(func.func @main(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
      %0 = tosa.log %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
      %1 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
      %2 = tosa.abs %1 : (tensor<2x1xf32>) -> tensor<2x1xf32>
      return %2 : tensor<2x1xf32> })");
  EXPECT_EQ(outcome.json("line").toInt(), 3);
  EXPECT_EQ(outcome.json("position").toArray(), (QJsonArray{0, 0}));
  EXPECT_EQ(outcome.json("expected").toString(), "inf");
  EXPECT_EQ(outcome.json("observed").toDouble(), 3.4028235e38);
  EXPECT_EQ(outcome.json("first_wrong_value")["expected"].toString(), "-inf");
}

TEST(BlameCommand, SoundApproximationPassesUnlessTheToleranceIsNone) {
  EXPECT_EQ(
      runPasslens({"blame", "-", "--json"}, example("approximation")).json("verdict").toString(),
      "agree");
  EXPECT_EQ(runPasslens({"blame", "-", "--rtol", "0"}, example("approximation")).exitCode, 1);
}

TEST(BlameCommand, WhatCouldNotBeRunIsUnknown) {
  const Outcome unpredictable =
      runPasslens({"blame", "-", "--json", "--preset", "zeros"}, knownCase("intdiv_runtime"));
  EXPECT_EQ(unpredictable.exitCode, 3);
  EXPECT_THAT(unpredictable.json("reason").toString(), Has("division by zero"));
  const Outcome crashed = runPasslens({"blame", "-", "--json"}, knownCase("slice_resource"));
  EXPECT_EQ(crashed.json("verdict").toString(), "unknown");
  EXPECT_EQ(crashed.json("step").toInt(), 2);
}

} // namespace passlens::test
