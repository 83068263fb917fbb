#include "tests/engine/executed.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"

#include <array>

namespace passlens::test {
namespace {

struct NewerCase {
  const char* op;
  /// Of the operands, which are the function's arguments.
  const char* operands;
  const char* results;
  const char* named;
  /// The same attributes for MLIR 22.
  const char* dictionary = "";
};

/// "2xf32 1xi8" as a list of tensor types.
QByteArrayList typesFrom(const QByteArray& shapes) {
  QByteArrayList types;
  for (const QByteArray& shape : shapes.isEmpty() ? QByteArrayList() : shapes.split(' '))
    types += shape.startsWith('!') ? shape : "tensor<" + shape + '>';
  return types;
}

/// The op is at line 2, column 10. Shapes must be constants, and are defined on line 1.
QByteArray functionAround(const NewerCase& newer, bool isForMlir22) {
  const QByteArrayList types = typesFrom(newer.operands);
  const QByteArrayList results = typesFrom(newer.results);
  QByteArrayList arguments;
  QByteArrayList operands;
  QByteArray shapes;
  for (const QByteArray& type : types) {
    operands += "%a" + QByteArray::number(operands.size());
    if (type.startsWith('!'))
      shapes += operands.last() + " = tosa.const_shape {values = dense<" +
                (type.contains('4') ? "1> : tensor<4" : "0> : tensor<2") + "xindex>} : () -> " +
                type + ' ';
    else
      arguments += operands.last() + ": " + type;
  }
  const QByteArray name = QByteArray("tosa.") + newer.op;
  return "func.func @main(" + arguments.join(", ") + ") { " + shapes +
         "\n  %r:" + QByteArray::number(results.size()) + " = " +
         (isForMlir22 ? '"' + name + "\"(" + operands.join(", ") + ") {" + newer.dictionary + '}'
                      : name + ' ' + operands.join(", ") + ' ' + newer.named) +
         " : (" + types.join(", ") + ") -> (" + results.join(", ") + ")\n  return\n}\n";
}

#define IGNORES_NAN "nan_mode = #tosa.nan_mode<IGNORE>"

const auto newerCases = std::to_array<NewerCase>({
    {"argmax", "2x3xf32", "2xi32", "axis(1)", "axis = 1 : i32"},
    {"argmax", "2x3xf32", "3xi32", "axis(0) nan_mode<IGNORE>", "axis = 0 : i32, " IGNORES_NAN},
    {"avg_pool2d", "1x4x4x1xf32 1xf32 1xf32", "1x3x2x1xf32",
     "kernel([3, 2]) stride([1, 2]) pad([1, 0, 0, 0]) acc_type(f32)",
     "kernel = array<i64: 3, 2>, stride = array<i64: 1, 2>, pad = array<i64: 1, 0, 0, 0>, "
     "acc_type = f32"},
    {"conv2d", "1x4x4x2xi8 3x1x1x2xi8 3xi32 1xi8 1xi8", "1x5x4x3xi32",
     "pad([0, 1, 0, 0]) stride([1, 1]) dilation([2, 1]) acc_type(i32)",
     "pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 2, 1>, "
     "acc_type = i32"},
    {"conv3d", "1x2x2x2x1xf32 1x1x1x1x1xf32 1xf32 1xf32 1xf32", "1x2x2x2x1xf32",
     "pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 1]) dilation([1, 2, 3]) acc_type(f32) "
     "local_bound(true)",
     "pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, "
     "dilation = array<i64: 1, 2, 3>, acc_type = f32, local_bound = true"},
    {"depthwise_conv2d", "1x2x2x2xf16 1x1x2x2xf16 4xf16 1xf16 1xf16", "1x2x2x4xf16",
     "pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32)",
     "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, "
     "acc_type = f32"},
    {"transpose_conv2d", "1x3x3x1xf32 1x2x2x1xf32 1xf32 1xf32 1xf32", "1x5x6x1xf32",
     "out_pad([-1, 0, 0, 0]) stride([2, 2]) acc_type(f32)",
     "out_pad = array<i64: -1, 0, 0, 0>, stride = array<i64: 2, 2>, acc_type = f32"},
    {"fft2d", "1x4x4xf32 1x4x4xf32", "1x4x4xf32 1x4x4xf32", "inverse(true)", "inverse = true"},
    {"rfft2d", "1x4x4xf32", "1x4x3xf32 1x4x3xf32", "local_bound(true)", "local_bound = true"},
    {"max_pool2d", "1x4x4x1xf32", "1x2x2x1xf32",
     "kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) nan_mode<IGNORE>",
     "kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, "
     "pad = array<i64: 0, 0, 0, 0>, " IGNORES_NAN},
    {"clamp", "4xi8", "4xi8", "min_val(-3 : i8) max_val(7 : i8)",
     "min_val = -3 : i8, max_val = 7 : i8"},
    {"clamp", "4xf32", "4xf32", "min_val(0xFF800000 : f32) max_val(6.0 : f32) nan_mode<IGNORE>",
     "min_val = 0xFF800000 : f32, max_val = 6.0 : f32, " IGNORES_NAN},
    {"arithmetic_right_shift", "4xi32 4xi32", "4xi32", "round(true)", "round = true"},
    {"maximum", "4xf32 4xf32", "4xf32", "nan_mode<IGNORE>", IGNORES_NAN},
    {"minimum", "4xf32 4xf32", "4xf32", "nan_mode<PROPAGATE>"},
    {"reduce_all", "2x3xi1", "2x1xi1", "axis(1)", "axis = 1 : i32"},
    {"reduce_any", "2x3xi1", "1x3xi1", "axis(0)", "axis = 0 : i32"},
    {"reduce_max", "2xf32", "1xf32", "axis(0) nan_mode<IGNORE>", "axis = 0 : i32, " IGNORES_NAN},
    {"reduce_min", "2xf32", "1xf32", "axis(0)", "axis = 0 : i32"},
    {"reduce_product", "2xf32", "1xf32", "axis(0)", "axis = 0 : i32"},
    {"reduce_sum", "2xf32", "1xf32", R"(axis(0) {my.note = 1, name = "sum"})",
     R"(axis = 0 : i32, my.note = 1, name = "sum")"},
    {"concat", "2x1xf32 2x2xf32 2x3xf32", "2x6xf32", "axis(1)", "axis = 1 : i32"},
    {"reverse", "2x3xf32", "2x3xf32", "axis(1)", "axis = 1 : i32"},
    {"transpose", "2x3x4xf32", "4x2x3xf32", "perms([2, 0, 1])", "perms = array<i32: 2, 0, 1>"},
    {"resize", "1x2x2x1xf32 !tosa.shape<4> !tosa.shape<2> !tosa.shape<2>", "1x2x2x1xf32",
     "mode<BILINEAR>", "mode = #tosa.resize_mode<BILINEAR>"},
    {"cast", "4xi8", "4xf32", "input_unsigned(false)"},
    {"rescale", "4xi8 1xi32 1xi8 1xi8 1xi8", "4xi8",
     "scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(true) "
     "output_unsigned(false)",
     "scale32 = true, rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>, per_channel = false, "
     "input_unsigned = true, output_unsigned = false"},
    {"apply_scale", "4xi32 4xi32 4xi8", "4xi32", "rounding_mode<SINGLE_ROUND>",
     "rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>"},
    {"const", "", "2x!quant.uniform<i8:f32,0.5>", "values(dense<[1, -2]> : tensor<2xi8>)",
     "values = dense<[1, -2]> : tensor<2xi8>"},
    {"const_shape", "", "!tosa.shape<2>", "values(dense<[3, 4]> : tensor<2xindex>)",
     "values = dense<[3, 4]> : tensor<2xindex>"},
    {"custom", "4xf32", "4xf32 2xi8",
     R"x(operator_name("a") domain_name("b") implementation_attrs("c(d)"))x",
     R"x(operator_name = "a", domain_name = "b", implementation_attrs = "c(d)")x"},
});

} // namespace

TEST(NewerSyntax, EachOpWithAttributesGivesTheIrOfMlir22) {
  for (const NewerCase& newer : newerCases) {
    const QByteArray source = functionAround(newer, false);
    SCOPED_TRACE(source.toStdString());
    const Outcome expected = runMlirOpt({}, functionAround(newer, true));
    ASSERT_EQ(expected.err, "");
    FinishedEngine run(source, "");
    ASSERT_EQ(run.steps[0].diagnostics.value(0).message, "");
    EXPECT_EQ(run.text(), expected.out);
    EXPECT_THAT(run.inputInfo.upgradeNote(),
                Has("Converted from a later release to MLIR 22: newer syntax of attributes (1)"));
  }
}

TEST(NewerSyntax, ControlFlowVariablesAndResourcesRun) {
  const QByteArray source = R"(tosa.variable @step = dense<3> : tensor<1xi32>
func.func @main(%c: tensor<i1>, %x: tensor<1xi32>) -> tensor<1xi32> {
  %sum = tosa.while_loop (%i = %x) : (tensor<1xi32>) -> tensor<1xi32> {
    %limit = tosa.const values(dense_resource<limit> : tensor<1xi32>) : () -> tensor<1xi32>
    %goes = tosa.greater %limit, %i : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %goes : tensor<1xi1>
  } do {
  ^bb0(%i: tensor<1xi32>):
    %step = tosa.variable_read @step : tensor<1xi32>
    %next = tosa.add %i, %step : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %next : tensor<1xi32>
  }
  tosa.variable_write @step, %sum : tensor<1xi32>
  %r = tosa.cond_if %c (%v = %sum) : tensor<i1> (tensor<1xi32>) -> tensor<1xi32> {
  ^bb0(%v: tensor<1xi32>):
    %low = tosa.clamp %v min_val(0 : i32) max_val(5 : i32) : (tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %low : tensor<1xi32>
  } else {
  ^bb0(%v: tensor<1xi32>):
    tosa.yield %v : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {limit: "0x0400000008000000"}} #-})";
  EXPECT_EQ(outputsOf(source, {"i1: 0", "1xi32: 1"}), "1xi32: 10");
  EXPECT_EQ(outputsOf(source, {"i1: 1", "1xi32: 1"}), "1xi32: 5");
}

TEST(NewerSyntax, ACallKeepsItsProperties) {
  const auto calling = [](const QByteArray& attributes) {
    return "func.func private @f(i32)\nfunc.func @main(%x: i32) {\n  call @f(%x) " + attributes +
           " : (i32) -> ()\n  return\n}\n";
  };
  for (const auto& [newer, dictionary] : {
           std::pair("<no_inline>", "{no_inline}"),
           {"<arg_attrs = [{my.a = dense<1> : tensor<i8>, my.b}], no_inline> {my.c}",
            "{arg_attrs = [{my.a = dense<1> : tensor<i8>, my.b}], no_inline, my.c}"},
       }) {
    FinishedEngine run(calling(newer), "");
    EXPECT_EQ(run.text(), runMlirOpt({}, calling(dictionary)).out);
    EXPECT_THAT(run.inputInfo.upgradeNote(), Has("newer syntax of calls (1)"));
  }
  const FinishedEngine unknown(calling("<no_inline, tail>"));
  EXPECT_EQ(unknown.steps[0].diagnostics.value(0).subject.source.line, 3);
}

TEST(NewerSyntax, WhatCannotBeMappedIsAnErrorAtItsPlace) {
  struct Refusal {
    NewerCase op;
    const char* message;
    int column = 10;
  };
  for (const Refusal& refusal : std::to_array<Refusal>({
           {{"reverse", "2xf32", "2xf32", "axes(0)"}, "has no attribute 'axes'", 27},
           {{"abs", "2xf32", "2xf32", "axis(0)"}, "has no attribute 'axis'", 23},
           {{"reverse", "2xf32", "2xf32", "axis(4294967296)"}, "too large", 32},
           {{"reverse", "2xf32", "2xf32", "axis(0) axis(0)"}, "more than once"},
           {{"reverse", "2xf32", "2xf32", "axis(3)"}, "larger than reverse axis"},
           {{"maximum", "2xf32 2xf32", "2xf32", "nan_mode<QUIET>"}, "PROPAGATE, IGNORE"},
           {{"cast", "2xi8", "2xf32", "input_unsigned(true)"}, "attribute 'input_unsigned'"},
           {{"cast", "2xi8", "2xf32", "{input_unsigned = true}"}, "attribute 'input_unsigned'"},
           {{"matmul_t", "2xf32", "2xf32", ""}, "newer than TOSA 1.0"},
           {{"max_pool2d_adaptive", "2xf32", "2xf32", "nan_mode<IGNORE>"}, "newer than TOSA 1.0"},
           {{"sort", "2xf32", "2xf32", "axis(0)"}, "in neither TOSA 1.0 nor MLIR 22"},
           {{"avg_pool2d", "1x1x1x1xf32 1xf32 1xf32", "1x1x1x1xf32",
             "kernel([1, 1]) stride([1, 1]) pad([0, 0, 0, 0])"},
            "requires attribute 'acc_type'"},
       })) {
    const FinishedEngine run(functionAround(refusal.op, false));
    const Diagnostic error = run.steps[0].diagnostics.value(0);
    EXPECT_EQ(run.steps[0].status, StepStatus::Failed) << refusal.message;
    EXPECT_THAT(error.message, Has(refusal.message));
    EXPECT_EQ(error.subject.source, (Position{2, refusal.column})) << refusal.message;
  }
}

TEST(NewerSyntax, AnotherDialectsNewerSyntaxIsTheErrorThatIsShown) {
  const FinishedEngine run(R"(func.func @main() {
  %0 = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %1 = memref.alloc() alignment = 64 : memref<3xf32>
  return
})");
  const QList<Diagnostic>& diagnostics = run.steps[0].diagnostics;
  ASSERT_EQ(diagnostics.size(), 2);
  EXPECT_EQ(diagnostics[0].subject.source.line, 3);
  EXPECT_THAT(diagnostics[1].message, Has("a release after MLIR 22"));
}

TEST(NewerSyntax, ItGivesNoRightToBreakTheStricterRules) {
  const QByteArray source = R"(func.func @main(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %k = tosa.const
      values(dense<1.0> : tensor<2xf32>) : () -> tensor<2xf32>
  %sum = tosa.add %a, %k : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %sum : tensor<2x2xf32>
})";
  const FinishedEngine unasked(source);
  EXPECT_EQ(unasked.steps[0].diagnostics.value(0).subject.source, (Position{4, 10}));
  EXPECT_TRUE(unasked.inputInfo.offersUpgrade);
  EXPECT_THAT(unasked.inputInfo.upgradeNote(), AllOf(Has("newer syntax"), Not(Has("ranks"))));
  EXPECT_EQ(FinishedEngine(source, "", {.upgrades = true}).steps[0].status, StepStatus::Ok);
}

} // namespace passlens::test
