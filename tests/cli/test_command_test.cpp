#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

Outcome blameWithScript(const QByteArray& commands, const QStringList& options = {}) {
  const Scratch scratch;
  return runPasslens(QStringList{"blame", pathOfCase("tanh_then_exp.mlir"), "--json", "--pipeline",
                                 "to-llvm", "--test",
                                 "'" + scratch.script("my test", commands) + "' '$HOME'"} +
                     options);
}

TEST(TestCommand, FindsThePassThePatternAndTheLine) {
  const Outcome blamed = blameWithScript(
      R"([ "$1" = '$HOME' ] && ! grep -q -e math.exp -e llvm.func "$2")", {"--at", "lowering"});
  EXPECT_EQ(blamed.exitCode, 1);
  EXPECT_EQ(blamed.json("pass"), "tosa-to-linalg");
  EXPECT_THAT(blamed.json("pattern").toString(), Has("ExpOp"));
  EXPECT_EQ(blamed.json("line"), 3);
}

TEST(TestCommand, NamesNoPassThatItHasNotCornered) {
  EXPECT_EQ(blameWithScript("exit 0").json("verdict"), "agree");
  for (const auto& [script, reason] :
       {std::pair("exit 1", "bad before any pass"),
        {"exit 125", "cannot tell"},
        {R"(grep -q llvm.func "$2" && exit 1; grep -q tosa.exp "$2" || exit 125)",
         "the first that it finds bad"}}) {
    const Outcome blamed = blameWithScript(script);
    EXPECT_EQ(blamed.exitCode, 3);
    EXPECT_THAT(blamed.json("reason").toString(), Has(reason));
  }
  for (const char* command : {"no-such-test", "a | b", ""})
    EXPECT_EQ(runPasslens({"blame", pathOfCase("tanh_then_exp.mlir"), "--test", command}).exitCode,
              2)
        << command;
}

TEST(TestCommand, OneThatHangsIsEndedWithItsChildren) {
  const Scratch scratch;
  const QString test = scratch.script("test", R"(sleep 600 & echo $! >"$0.pid"; wait)");
  EXPECT_THAT(runPasslens({"blame", "-", "--pipeline", "cse", "--timeout", "2", "--test", test},
                          "module {}")
                  .out,
              Has("took over 2 s"));
  EXPECT_FALSE(isAlive(contentOf(test + ".pid").trimmed().toLongLong()));
}

TEST(TestCommand, ReducesToWhatTheTestObjectsTo) {
  const Scratch scratch;
  const Outcome reduced =
      runPasslens({"reduce", pathOfCase("tanh_then_exp.mlir"), "--at", "lowering", "-o", "-",
                   "--test", scratch.script("test", R"(! grep -q math.tanh "$1")")});
  EXPECT_THAT(reduced.out, AllOf(Has("tosa.tanh"), Not(Has("tosa.exp"))));
}

} // namespace
} // namespace passlens::test
