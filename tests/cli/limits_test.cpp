#include "core/model/common/size_limits.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

/// With too little memory and time for what it would take to go on.
Outcome runCapped(const QStringList& arguments, const QByteArray& input = {}) {
  return runPasslens(arguments + QStringList{"--timeout", "20", "--memory-limit", "1500"}, input);
}

QByteArray regionsNested(int depth) {
  return QByteArray("\"a.b\"() {} : () -> ()\n") + QByteArray("module {\n").repeated(depth) +
         QByteArray("}\n").repeated(depth);
}

} // namespace

TEST(Limits, NestingIsTakenUpToItsLimitAndRefusedAtItsPlace) {
  EXPECT_EQ(runCapped({"export", "-", "--format", "svg"}, regionsNested(most::nesting)).exitCode,
            0);
  const Outcome refused = runCapped({"step", "-"}, regionsNested(1'000'000));
  EXPECT_EQ(refused.exitCode, 1);
  EXPECT_THAT(refused.err, AllOf(Has(":258:8:"), Has("past the limit of 256")));
  for (const char* opening : {"[", "tuple<", "{a = "})
    EXPECT_THAT(runCapped({"step", "-"},
                          "module attributes {a.b = " + QByteArray(opening).repeated(100'000))
                    .err,
                Has("limit of 256"));
}

TEST(Limits, BracketsInStringsCommentsAndComparisonsAreNoNesting) {
  const QByteArray many = QByteArray("([{<").repeated(300);
  for (const QByteArray& text :
       {"// " + many, R"("\")" + many + '"', R"("\\" ")" + many + '"',
        QByteArray("(d0 <= 1) -> <a> ").repeated(300), QByteArray("a < b\n").repeated(300)})
    EXPECT_FALSE(excessIn({text.begin(), text.end()})) << text.left(20).toStdString();
}

TEST(Limits, ALineAPipelineALogAndATensorAreRefusedByName) {
  const Scratch scratch;
  // Only its start is text, so that it takes no room on the disk.
  const QString longLine = scratch.write("line.mlir", "module {}\n// " + QByteArray(2 << 20, 'x'));
  ASSERT_TRUE(QFile::resize(longLine, most::lineBytes + 100));
  EXPECT_THAT(runCapped({"step", longLine}).err, AllOf(Has(":2:1:"), Has("limit of 1 GiB")));
  EXPECT_THAT(runCapped({"step", "-", "--pipeline", QString("cse,").repeated(most::passes) + "cse"},
                        "module {}")
                  .err,
              Has("limit of 10,000 passes"));
  EXPECT_THAT(runCapped({"step", "-"},
                        QByteArray("// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n")
                            .repeated(most::dumps + 1))
                  .err,
              Has("limit of 100,000 dumps"));
  const QString log = scratch.write("huge.log", "// -----// IR Dump After CSE (cse) //----- //\n");
  ASSERT_TRUE(QFile::resize(log, most::logBytes + 1));
  EXPECT_THAT(runCapped({"step", log}).err, Has("limit of 16 GiB for a log"));
  const Outcome tensor =
      runCapped({"run", "-"}, "\nfunc.func @main(%x: tensor<100000x100000xf32>) {\nreturn }");
  EXPECT_EQ(tensor.exitCode, 3);
  EXPECT_THAT(tensor.err, Has("tensor<100000x100000xf32> at line 2 is over the limit of 16 GiB"));
}

TEST(Limits, TheLongestPipelineRuns) {
  EXPECT_EQ(
      runCapped({"export", "-", "--pipeline", QString("cse,").repeated(most::passes - 1) + "cse"},
                "module {}")
          .exitCode,
      0);
}

} // namespace passlens::test
