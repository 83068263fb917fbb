#include "tests/engine/executed.h"
#include "tests/engine/reference_cases.h"
#include "tests/engine/single_op.h"

namespace passlens::test {

TEST(Reference, EachOperatorGivesTheSpecificationsValues) {
  QSet<QString> tested;
  for (const ReferenceCase& sample : referenceCases) {
    const SingleOp one(sample.op, sample.attributes, sample.operands, sample.results);
    const QString outputs = outputsOf(one.source, one.inputs);
    if (const QString cause = QString(sample.results).section('!', 1); !cause.isEmpty())
      EXPECT_THAT(outputs,
                  Has(QString("tosa.") + sample.op + " at line 1 is unpredictable: " + cause));
    else
      EXPECT_EQ(outputs, sample.results) << sample.op;
    tested += sample.op;
  }
  // Of the 75, the constants are used above, and the other six below.
  EXPECT_EQ(tested.size(), 67);
}

TEST(Reference, ALoopWithABranchAndAVariable) {
  // Adds the counter to @sum while it is over 2, and 100 after that.
  const QByteArray source = R"(tosa.variable @sum = dense<0> : tensor<i32>
    func.func @main(%n: tensor<i32>) -> tensor<i32> {
      %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
      %two = "tosa.const"() <{values = dense<2> : tensor<i32>}> : () -> tensor<i32>
      %end = "tosa.while_loop"(%n) ({ ^bb0(%i: tensor<i32>):
        %more = tosa.greater_equal %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
        tosa.yield %more : tensor<i1>
      }, { ^bb0(%i: tensor<i32>):
        %large = tosa.greater %i, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %part = "tosa.cond_if"(%large, %i) ({ ^bb0(%k: tensor<i32>):
          tosa.yield %k : tensor<i32>
        }, { ^bb0(%k: tensor<i32>):
          %hundred = arith.constant dense<100> : tensor<i32>
          tosa.yield %hundred : tensor<i32>
        }) : (tensor<i1>, tensor<i32>) -> tensor<i32>
        %old = tosa.variable_read @sum : tensor<i32>
        %new = tosa.add %old, %part : (tensor<i32>, tensor<i32>) -> tensor<i32>
        tosa.variable_write @sum, %new : tensor<i32>
        %next = tosa.sub %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
        tosa.yield %next : tensor<i32>
      }) : (tensor<i32>) -> tensor<i32>
      %sum = tosa.variable_read @sum : tensor<i32>
      return %sum : tensor<i32> })";
  FinishedEngine run(source, "to-llvm");
  ASSERT_EQ(run.steps.size(), run.plan.size());
  for (const Step& step : run.steps)
    if (step.changed || step.index.value == 0)
      EXPECT_EQ(outputsOf(run, QString::number(step.index.value), {"i32: 5"}), "i32: 212")
          << step.index.value;
}

TEST(Reference, AnUnwrittenVariableAndACustomOpHaveNoResult) {
  EXPECT_EQ(outputsOf("tosa.variable @v : tensor<1xf32>\nfunc.func @main() -> tensor<1xf32> {\n%0 "
                      "= tosa.variable_read @v : tensor<1xf32>\nreturn %0 : tensor<1xf32> }",
                      {}),
            "tosa.variable_read at line 3 is unpredictable: @v has not been written");
  EXPECT_THAT(outputsOf(R"(func.func @main(%x: tensor<1xf32>) -> tensor<1xf32> {
      %0 = tosa.custom %x {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<1xf32>) -> tensor<1xf32>
      return %0 : tensor<1xf32> })",
                        {}),
              Has("tosa.custom at line 2 has no meaning"));
}

} // namespace passlens::test
