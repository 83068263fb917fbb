#include "core/model/execution/verdict.h"
#include "tests/engine/executed.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

struct OldCase {
  /// What the test looks for: the name of a change, a part of the new text, or of an error.
  const char* expected;
  /// The operands of the op, which are the function's arguments, and its result.
  const char* types;
  const char* op;
  const char* attributes = "";
  /// Before the op. It defines %k, the op's last operand, whose type is the last one.
  const char* constant = "";
};

QByteArray tensorType(const QString& shape) {
  return "tensor<" + shape.toUtf8() + '>';
}

/// In generic form, with the op on line 3.
QByteArray sourceOf(const OldCase& old) {
  QStringList shapes = QString(old.types).split(' ');
  const QByteArray result = tensorType(shapes.takeLast());
  QByteArrayList arguments;
  QByteArrayList operands;
  QByteArrayList types;
  QByteArray constant;
  for (const QString& shape : shapes) {
    types += tensorType(shape);
    const bool isConstant = *old.constant != '\0' && types.size() == shapes.size();
    operands += isConstant ? "%k" : "%a" + QByteArray::number(operands.size());
    if (isConstant)
      constant = R"(%k = "tosa.const"() {value = dense<)" + QByteArray(old.constant) +
                 "> : " + types.last() + "} : () -> " + types.last();
    else
      arguments += operands.last() + ": " + types.last();
  }
  return "func.func @main(" + arguments.join(", ") + ") -> " + result + " {\n" + constant +
         "\n%r = \"tosa." + old.op + "\"(" + operands.join(", ") + ") {" +
         QByteArray(old.attributes).replace("[", "array<i64: ").replace("]", ">") + "} : (" +
         types.join(", ") + ") -> " + result + "\nreturn %r : " + result + "\n}\n";
}

#define WINDOW "dilation = [1, 1], pad = [1, 1, 1, 1], stride = [1, 1]"
#define ZERO_POINTS ", quantization_info = #tosa.conv_quant<input_zp = -7, weight_zp = 3>"

const auto casesOfMlir19 = std::to_array<OldCase>({
    {"shapes to operands", "2x3xf32 3x2xf32", "reshape", "new_shape = [3, -1]"},
    {"shapes to operands", "4x4xf32 2x3xf32", "slice", "start = [1, 0], size = [2, 3]"},
    {"shapes to operands", "2x2xf32 4x6xf32", "tile", "multiples = [2, 3]"},
    {"strings to enums", "1x3x3x1xf32 1x5x5x1xf32", "resize",
     R"(scale = [2, 1, 2, 1], offset = [0, 0], border = [0, 0], mode = "BILINEAR")"},
    {"mul's shift to an operand", "4xf32 4xf32 4xf32", "mul", "shift = 0 : i8"},
    {"mul's shift to an operand", "4xi32 4xi32 4xi32", "mul", "shift = 3 : i8", "1001"},
    {"acc_type added", "1x4x4x2xf32 3x3x3x2xf32 3xf32 1x4x4x3xf32", "conv2d", WINDOW},
    {"zero points to operands", "1x4x4x2xi8 3x3x3x2xi8 3xi32 1x4x4x3xi32", "conv2d",
     WINDOW ZERO_POINTS},
    {"zero points to operands", "1x4x4x2xi8 3x3x2x2xi8 4xi32 1x4x4x4xi32", "depthwise_conv2d",
     WINDOW ZERO_POINTS},
    {"zero points to operands", "1x3x3x3x1xf32 2x2x2x2x1xf32 2xf32 1x2x2x2x2xf32", "conv3d",
     "dilation = [1, 1, 1], pad = [0, 0, 0, 0, 0, 0], stride = [1, 1, 1]"},
    {"zero points to operands", "1x2x3xi8 1x3x2xi8 1x2x2xi32", "matmul",
     "quantization_info = #tosa.matmul_quant<a_zp = 5, b_zp = -9>"},
    {"zero points to operands", "8xi8 8xi8", "negate",
     "quantization_info = #tosa.unary_quant<input_zp = 5, output_zp = -9>"},
    {"zero points to operands", "1x4x4x2xi8 1x3x3x2xi8", "avg_pool2d",
     "acc_type = i32, kernel = [2, 2], pad = [0, 0, 0, 0], stride = [1, 1], quantization_info = "
     "#tosa.unary_quant<input_zp = 5, output_zp = -9>"},
    {"out_shape removed", "1x3x3x2xf32 2x3x3x2xf32 2xf32 1x8x7x2xf32", "transpose_conv2d",
     "out_pad = [0, 0, 0, 0], out_shape = [1, 8, 7, 2], stride = [2, 2]"},
    {"fully_connected to conv2d", "2x5xi8 3x5xi8 3xi32 2x3xi32", "fully_connected",
     "quantization_info = #tosa.conv_quant<input_zp = -7, weight_zp = 3>"},
    {"clamp's bounds typed", "9xf32 9xf32", "clamp",
     "min_int = 0, max_int = 0, min_fp = -0.25 : f32, max_fp = 0.5 : f32"},
    {"clamp's bounds typed", "9xi8 9xi8", "clamp",
     "min_int = -5, max_int = 2147483647, min_fp = 0.0 : f32, max_fp = 0.0 : f32"},
    {"perms to an attribute", "2x3x4xf32 3xi32 4x2x3xf32", "transpose", "", "[2, 0, 1]"},
    {"perms to an attribute", "2x3xf32 2xi64 3x2xf32", "transpose", "", "[1, 0]"},
    {"pad's operands", "2x2xf32 2x2xi32 3x5xf32", "pad", "", "[[1, 0], [1, 2]]"},
    {"pad's operands", "2xi8 1x2xi32 5xi8", "pad",
     "quantization_info = #tosa.pad_quant<input_zp = -7>", "[[1, 2]]"},
    {"rescale's attributes to operands", "4x2xi8 4x2xi8", "rescale",
     "input_zp = 3 : i32, output_zp = -4 : i32, multiplier = array<i32: 1518500250, 1100000000>, "
     "shift = array<i8: 33, 30>, scale32 = true, double_round = true, per_channel = true"},
    {"rescale's attributes to operands", "16xui8 16xi8", "rescale",
     "input_zp = 128 : i32, output_zp = 0 : i32, multiplier = array<i32: 16384>, "
     "shift = array<i8: 14>, scale32 = false, double_round = false, per_channel = false"},
    {"ops renamed", "4xi32 4xi32 4xi32", "int_div", "", "3"},
    {"ops renamed", "2x3xf32 2x1xf32", "reduce_prod", "axis = 1 : i32"},
    {"ranks made equal", "2x3xf32 3xf32 2x3xf32", "mul", "shift = 0 : i8"},
    {"input trimmed to the last window", "1x6x7x1xf32 1x3x2x1xf32 1xf32 1x3x3x1xf32", "conv2d",
     "dilation = [1, 1], pad = [1, 1, 0, 0], stride = [2, 2]"},
    {"input trimmed to the last window", "1x7x8x1xf32 1x3x3x1xf32", "avg_pool2d",
     "acc_type = f32, kernel = [2, 3], pad = [0, 0, 0, 0], stride = [2, 2]"},
    {"input trimmed to the last window", "1x7x8x1xf32 1x3x4x1xf32", "max_pool2d",
     "kernel = [2, 3], pad = [0, 0, 1, 1], stride = [2, 2]"},
});

QStringList changesIn(const FinishedEngine& run) {
  QStringList changes;
  for (const Upgrade& upgrade : run.inputInfo.upgrades)
    changes += upgrade.change;
  return changes;
}

/// What MLIR 22 reads of the upgraded file, once stock mlir-opt has verified it.
QByteArray upgraded(const QByteArray& source) {
  FinishedEngine run(source, "");
  if (run.steps[0].stopsRun())
    return run.steps[0].diagnostics[0].message.toUtf8();
  const Outcome again = runMlirOpt({}, run.text());
  return again.out + again.err;
}

} // namespace

TEST(Upgrade, EachRuleKeepsWhatMlir19Computes) {
  for (const OldCase& old : casesOfMlir19) {
    const QByteArray source = sourceOf(old);
    SCOPED_TRACE(source.toStdString());
    const Outcome lowered =
        runProgram(OLD_MLIR_OPT,
                   {"--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,"
                    "tosa-make-broadcastable,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,"
                    "tosa-to-arith{include-apply-rescale}))"},
                   source);
    ASSERT_THAT(lowered.out, AllOf(Has("func.func"), Not(Has("tosa."))))
        << lowered.err.toStdString();
    FinishedEngine then(lowered.out, "");
    FinishedEngine now(source, "", {.upgrades = true});
    ASSERT_EQ(now.steps[0].diagnostics.value(0).message, "");
    EXPECT_THAT(changesIn(now), Contains(old.expected));
    const Execution expected = executionOf(then, "0", {});
    const Execution observed = executionOf(now, "0", {});
    ASSERT_EQ(expected.failure.value_or(observed.failure.value_or(Error())).message, "");
    const auto mismatch =
        firstMismatch(expected, observed, {.coarsestFloat = ElementType::ieee(32)});
    EXPECT_EQ(mismatch ? mismatch->description() : "", "");
  }
}

TEST(Upgrade, Mlir19sOwnSyntaxAndBytecodeGiveTheSameIr) {
  for (const OldCase& old : casesOfMlir19) {
    const QByteArray source = sourceOf(old);
    const QByteArray expected = FinishedEngine(source, "", {.upgrades = true}).text();
    for (const QStringList& flags : {QStringList(), {"--emit-bytecode"}})
      EXPECT_EQ(FinishedEngine(runProgram(OLD_MLIR_OPT, flags, source).out, "", {.upgrades = true})
                    .text(),
                expected);
  }
}

TEST(Upgrade, FormsOfOtherReleases) {
  for (const OldCase& old : std::to_array<OldCase>({
           {"dense<2> : tensor<1xi8>", "4xi32 4xi32 4xi32", "mul", "shift = 2 : i32"},
           {"dense<2> : tensor<1xi8>", "4xi32 4xi32 i8 4xi32", "mul", "", "2"},
           {"axis = 1 : i32", "2x3xf32 2x1xf32", "reduce_sum", "axis = 1 : i64"},
           {"tosa.intdiv", "4xi32 4xi32 4xi32", "div"},
           {"tosa.identity", "4xf32 4xf32", "identityn"},
           {"max_val = 6.000000e+00 : f16, min_val = 0.0", "4xf16 4xf16", "reluN",
            "max_int = 6, max_fp = 6.0 : f32"},
           {"nan_mode = IGNORE", "4xf32 4xf32 4xf32", "maximum", R"(nan_mode = "IGNORE")"},
           {"acc_type = i32", "1x2x2x1xi8 1x1x1x1xi8", "avg_pool2d",
            "kernel = [2, 2], pad = [0, 0, 0, 0], stride = [1, 1]"},
           {R"(domain_name = "d", implementation_attrs = "", operator_name = "i")", "4xf32 4xf32",
            "custom", R"(identifier = "i", config = "d", implementation_attrs = "")"},
           {"dense<-7> : tensor<1xi8>",
            "1x4x4x2x!quant.uniform<i8:f32,0.5:-7> 3x3x3x2x!quant.uniform<i8:f32,0.25:3> 3xi32 "
            "1x4x4x3x!quant.uniform<i32:f32,0.125>",
            "conv2d", WINDOW ZERO_POINTS},
           {"max_val = 127 : i8", "4x!quant.uniform<i8:f32,0.5> 4x!quant.uniform<i8:f32,0.5>",
            "clamp", "min_int = 0, max_int = 999, min_fp = 0.0 : f32, max_fp = 0.0 : f32"},
           {"input_unsigned = true",
            "4x!quant.uniform<u8:f32,0.5:200> 4x!quant.uniform<i8:f32,0.5:72>", "rescale",
            "input_zp = 200 : i32, output_zp = 72 : i32, multiplier = array<i32: 1073741824>, "
            "shift = array<i32: 30>, scale32 = true, double_round = false, per_channel = false"},
       }))
    EXPECT_THAT(upgraded(sourceOf(old)), Has(old.expected)) << sourceOf(old).toStdString();
}

TEST(Upgrade, ControlFlowVariablesAndOpsOfOtherDialects) {
  const QByteArray source = R"(tosa.variable @v = dense<5.0> : tensor<2xf32>
func @main(%c: tensor<i1>, %a: tensor<2xf32>, %d: tensor<?xf32>, %x: f32) -> (tensor<2xf32>, tensor<?x2xf32>, f32) {
  %v = tosa.variable.read @v : tensor<2xf32>
  tosa.variable.write @v, %a : tensor<2xf32>
  %0 = tosa.cond_if %c -> (tensor<2xf32>) {
    tosa.yield %v : tensor<2xf32>
  } else {
    tosa.yield %a : tensor<2xf32>
  }
  %1 = tensor.expand_shape %d [[0, 1]] : tensor<?xf32> into tensor<?x2xf32>
  %2 = vector.splat %x : vector<4xf32>
  %3 = vector.reduction <add>, %2 : vector<4xf32> into f32
  return %0, %1, %3 : tensor<2xf32>, tensor<?x2xf32>, f32
})";
  EXPECT_EQ(outputsOf(source, {"i1: 1", "2xf32: 1", "4xf32: 1 2 3 4", "f32: 3"}),
            "2xf32: 5 5 | 2x2xf32: 1 2 3 4 | f32: 12");
}

TEST(Upgrade, ListsAndDictionariesFromBeforeArrays) {
  const QByteArray source = sourceOf(casesOfMlir19[7])
                                .replace("array<i64: 1, 1>", "[1, 1]")
                                .replace("array<i64: 1, 1, 1, 1>", "[1, 1, 1, 1]")
                                .replace("#tosa.conv_quant<input_zp = -7, weight_zp = 3>",
                                         "{input_zp = -7 : i32, weight_zp = 3 : i32}");
  EXPECT_EQ(upgraded(source), FinishedEngine(sourceOf(casesOfMlir19[7]), "").text());
}

TEST(Upgrade, AnErrorUnderTheStricterRulesIsRepairedOnlyIfAsked) {
  const FinishedEngine unasked(knownCase("ranks_differ"));
  EXPECT_EQ(unasked.steps[0].status, StepStatus::Failed);
  EXPECT_TRUE(unasked.inputInfo.offersUpgrade);
  // Bytecode has no names of attributes to tell its age by.
  FinishedEngine withConstant(R"(func.func @f(%a: tensor<2x2xf32>) {
  %0 = "tosa.const"() {values = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = tosa.add %a, %0 : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return
})");
  EXPECT_TRUE(FinishedEngine(withConstant.ask(protocol::AskExport{{}, ExportFormat::Bytecode}))
                  .inputInfo.offersUpgrade);
  const FinishedEngine asked(knownCase("ranks_differ"), "default", {.upgrades = true});
  EXPECT_EQ(asked.steps.last().status, StepStatus::Ok);
  EXPECT_THAT(changesIn(asked), ElementsAre("ranks made equal"));
}

TEST(Upgrade, AnErrorInAnOldFileStaysAtItsLine) {
  for (const OldCase& old : std::to_array<OldCase>({
           {"wholly divisible", "1x6x6x1xf32 1x3x3x1xf32 1xf32 1x5x5x1xf32", "conv2d",
            "dilation = [1, 1], pad = [0, 0, 0, 0], stride = [2, 2]"},
           {"a_zp is 300, which i8 cannot hold", "1x2x3xi8 1x3x2xi8 1x2x2xi32", "matmul",
            "quantization_info = #tosa.matmul_quant<a_zp = 300, b_zp = 0>", "1"},
           {"unregistered operation 'tosa.mull'", "4xf32 4xf32 4xf32", "mull", "", "1.0"},
       })) {
    const FinishedEngine run(sourceOf(old));
    const Diagnostic error = run.steps[0].diagnostics.value(0);
    EXPECT_THAT(error.message, Has(old.expected));
    EXPECT_EQ(error.subject.source.line, 3);
  }
}

TEST(Upgrade, AnOperandThatShouldBeConstantIsAFindingAtItsLine) {
  for (const OldCase& old : std::to_array<OldCase>({
           {"perms", "2x3xf32 2xi32 3x2xf32", "transpose"},
           {"padding", "2xf32 1x2xi32 5xf32", "pad"},
           {"weight", "2x5xf32 3x5xf32 3xf32 2x3xf32", "fully_connected", "", "1.0"},
       })) {
    const QList<Finding> findings = FinishedEngine(sourceOf(old)).findings();
    ASSERT_EQ(findings.size(), 1) << old.op;
    EXPECT_EQ(findings[0].kind, FindingKind::Constant);
    EXPECT_EQ(findings[0].subject.source, (Position{3, 6}));
    EXPECT_THAT(findings[0].message, Has(old.expected));
  }
}

TEST(Upgrade, ZeroPointsAsPlainAttributes) {
  struct Computation {
    OldCase op;
    QStringList inputs;
  };
  for (const auto& [old, inputs] : std::to_array<Computation>({
           {{"1x1x1xi32: 40", "1x1x2xi8 1x2x1xi8 1x1x1xi32", "matmul",
             "a_zp = -3 : i32, b_zp = -4 : i32"},
            {"1x1x2xi8: 1", "1x2x1xi8: 1"}},
           {{"1x1x1xi32: 10", "1x1x2xi8 1x2x1xi8 1x1x1xi32", "matmul", "b_zp = -4 : i32"},
            {"1x1x2xi8: 1", "1x2x1xi8: 1"}},
           {{"2xi8: 12 11", "2xi8 2xi8", "negate", "input1_zp = 3 : i32, output_zp = 10 : i32"},
            {"2xi8: 1 2"}},
           {{"1x1x1x1xi8: 12", "1x1x2x1xi8 1x1x1x1xi8", "avg_pool2d",
             "acc_type = i32, kernel = [1, 2], pad = [0, 0, 0, 0], stride = [1, 1], "
             "input_zp = 3 : i32, output_zp = 10 : i32"},
            {"1x1x2x1xi8: 4 6"}},
           {{"3xi8: -7 1 2", "2xi8 2xi32 3xi8", "pad", "input_zp = -7 : i32", "[1, 0]"},
            {"2xi8: 1 2"}},
           {{"1x1xi32: 120", "1x1xi8 1x1xi8 1xi32 1x1xi32", "fully_connected",
             "input_zp = -3 : i32, weight_zp = -4 : i32", "100"},
            {"1x1xi8: 1", "1x1xi8: 1"}},
           {{"1x1x1x1xi32: 120", "1x1x1x1xi8 1x1x1x1xi8 1xi32 1x1x1x1xi32", "depthwise_conv2d",
             "dilation = [1, 1], pad = [0, 0, 0, 0], stride = [1, 1], input_zp = -3 : i32, "
             "weight_zp = -4 : i32",
             "100"},
            {"1x1x1x1xi8: 1", "1x1x1x1xi8: 1"}},
           {{"1xi8: 13", "1xi8 1xi32 1xi8 1xi8", "rescale",
             "input_zp = 3 : i32, output_zp = 10 : i32, scale32 = true, double_round = false, "
             "per_channel = false",
             "31"},
            {"1xi8: 9", "1xi32: 1073741824"}},
       }))
    EXPECT_EQ(outputsOf(sourceOf(old), inputs), old.expected) << old.op;
}

TEST(Upgrade, AnAttributeThatNoRuleConsumesIsAnErrorAtItsOp) {
  const char* const matmul = "1x1x2xi8 1x2x1xi8 1x1x1xi32";
  for (const OldCase& old : std::to_array<OldCase>({
           {"attribute 'weight_zp'", matmul, "matmul", "weight_zp = 1 : i32"},
           {"a_zp is 300, which i8 cannot hold", matmul, "matmul", "a_zp = 300 : i32"},
           {"a_zp is missing, or holds no integers", matmul, "matmul", R"(a_zp = "3")"},
           {"quantization_info has input_zp", matmul, "matmul",
            "quantization_info = #tosa.conv_quant<input_zp = 1, weight_zp = 2>"},
           {"a_zp is 1, but 2 in quantization_info", matmul, "matmul",
            "a_zp = 1 : i32, quantization_info = #tosa.matmul_quant<a_zp = 2, b_zp = 0>"},
           {"attribute 'quantization_info'", "2xi8 2xi8", "abs",
            "quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 2>"},
           {"attribute 'info'", "2xi8 2xi8", "abs", "info = #tosa.pad_quant<input_zp = 1>"},
           {"attribute 'max_int'", "2xi8 2xi8", "clamp",
            "min_val = 0 : i8, max_val = 5 : i8, max_int = 6"},
           {"shift is 2, but operand 2, which MLIR 22 uses in its place, is no constant",
            "2xi32 2xi32 1xi8 2xi32", "mul", "shift = 2 : i8"},
           {"attribute 'dilation'", "1x1x1x1xf32 1x1x1x1xf32 1xf32 1x1x1x1xf32", "transpose_conv2d",
            "out_pad = [0, 0, 0, 0], stride = [1, 1], dilation = [2, 2]"},
       })) {
    const FinishedEngine run(sourceOf(old));
    const Diagnostic error = run.steps[0].diagnostics.value(0);
    EXPECT_EQ(run.steps[0].status, StepStatus::Failed) << old.expected;
    EXPECT_THAT(error.message, Has(old.expected));
    EXPECT_EQ(error.subject.source, (Position{3, 6})) << old.expected;
  }
}

TEST(Upgrade, AZeroPointThatMlir22WouldIgnoreIsNeverLost) {
  const auto withAttributes = [](const QByteArray& attributes) {
    return R"(func.func @main(%x: tensor<1x1x1x1xi8>) -> tensor<1x1x1x1xi8> {
  %zp = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = "tosa.avg_pool2d"(%x, %zp, %zp) <{acc_type = i32, kernel = array<i64: 1, 1>,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>)" +
           attributes + R"( : (tensor<1x1x1x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi8>
  return %r : tensor<1x1x1x1xi8>
})";
  };
  for (const auto& [attributes, message] : {
           std::pair("}> {input_zp = 5 : i32}", "input_zp is 5, but operand 1"),
           {", output_zp = 5 : i32}>", "output_zp is 5, but operand 2"},
           {", quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = 0>}>",
            "output_zp of quantization_info is 0, but operand 2, which MLIR 22 uses in its place, "
            "is 3"},
           {", ceil_mode = true}>", "attribute 'ceil_mode'"},
       }) {
    ASSERT_EQ(runMlirOpt({}, withAttributes(attributes)).err, "");
    const FinishedEngine run(withAttributes(attributes));
    EXPECT_EQ(run.steps[0].status, StepStatus::Failed) << attributes;
    EXPECT_THAT(run.steps[0].diagnostics.value(0).message, Has(message));
    EXPECT_EQ(run.steps[0].diagnostics.value(0).subject.source, (Position{3, 8}));
  }
  const QByteArray bytecode =
      runMlirOpt({"--emit-bytecode"}, withAttributes("}> {input_zp = 5 : i32}")).out;
  EXPECT_THAT(upgraded(bytecode), Has("input_zp is 5"));

  FinishedEngine repeated(withAttributes("}> {input_zp = 3 : i32}"), "");
  EXPECT_THAT(changesIn(repeated), ElementsAre("attributes removed that repeat an operand"));
  EXPECT_EQ(repeated.text(), runMlirOpt({}, withAttributes("}>")).out);

  const QByteArray annotated = withAttributes(
      R"(}> {my.input_zp = 5, scale = 2, note = "\"tosa.abs\"(%x) <{a}>"} // "tosa.abs"() <{a}>)"
      "\n");
  FinishedEngine untouched(annotated, "");
  EXPECT_THAT(changesIn(untouched), ElementsAre());
  EXPECT_EQ(untouched.text(), runMlirOpt({}, annotated).out);
}

TEST(Upgrade, AnnotationsOfAnOldOpAreKept) {
  EXPECT_THAT(
      upgraded(sourceOf({"", "2x3xf32 6xf32", "reshape",
                         R"(new_shape = [6], axis = 1, mode = "fast", my.a_zp = 2, size = 4)"})),
      Has(R"({axis = 1 : i64, mode = "fast", my.a_zp = 2 : i64, size = 4 : i64})"));
}

TEST(Upgrade, AnEmptyConstantGoesOnlyIfItIsUnused) {
  const QByteArray source = R"(func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %empty = "tosa.const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
  %y = tosa.concat %x, %x {axis = 0 : i32} : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %x : tensor<2xi32>
})";
  FinishedEngine unused(source, "");
  EXPECT_THAT(changesIn(unused), Contains("unused empty constants removed"));
  EXPECT_THAT(unused.text(), Not(Has("tosa.const")));
  const FinishedEngine used(QByteArray(source)
                                .replace("%x, %x", "%x, %empty")
                                .replace("2xi32>) -> tensor<4", "0xi32>) -> tensor<2"));
  EXPECT_EQ(used.steps[0].status, StepStatus::Failed);
  EXPECT_EQ(used.steps[0].diagnostics.value(0).subject.source, (Position{2, 12}));
  EXPECT_TRUE(
      FinishedEngine(QByteArray(source).replace("value", "values")).inputInfo.offersUpgrade);
}

TEST(Upgrade, ResourcesKeepTheirNames) {
  EXPECT_THAT(upgraded(R"(func.func @main() -> tensor<1xi32> {
  %0 = "tosa.const"() {value = dense_resource<w> : tensor<1xi32>} : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
{-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-})"),
              AllOf(Has("dense_resource<w>"), Has("w: \"0x0400000007000000\"")));
}

} // namespace passlens::test
