#include "core/model/tensor/npy.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

namespace passlens::test {
namespace {

/// Blames a log in which each pass replaces `from` by its own text.
Outcome blameEdits(const QString& program, const QString& from, const QStringList& edits,
                   const QStringList& options = {}) {
  QString log =
      "// -----// IR Dump Before Edit1 (edit1) //----- //\nmodule {\n" + program + "\n}\n";
  for (int number = 0; const QString& edit : edits)
    log +=
        QString("\n// -----// IR Dump After Edit%1 (edit%1) //----- //\nmodule {\n").arg(++number) +
        QString(program).replace(from, edit) + "\n}\n";
  return runPasslens(QStringList{"blame", "-", "--json"} + options, log.toUtf8());
}

QString verdictOf(const Outcome& outcome) {
  const QString verdict =
      (outcome.json("verdict").toString() + ' ' + outcome.json("pass").toString()).trimmed();
  return outcome.err.contains("error") ? QString(outcome.err) : verdict;
}

QString scaling(const QString& type) {
  return QString(R"(func.func @main(%x: tensor<64x$T>) -> tensor<64x$T> {
      %k = "tosa.const"() <{values = dense<1.0> : tensor<1x$T>}> : () -> tensor<1x$T>
      %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
      %r = tosa.mul %x, %k, %s : (tensor<64x$T>, tensor<1x$T>, tensor<1xi8>) -> tensor<64x$T>
      return %r : tensor<64x$T>
    })")
      .replace("$T", type);
}

} // namespace

TEST(Verdicts, MlirsKnownFaultsOutsideTosaAreFound) {
  for (const auto& [name, pass, op] : std::to_array<std::array<const char*, 3>>(
           {{"fusion_past_view", "affine-loop-fusion", "affine.for"},
            {"licm_zero_trips", "affine-loop-invariant-code-motion", "affine.store"},
            {"sccp_dynamic_extract", "sccp", "vector.extract"},
            {"expand_ceil_sign", "math-expand-ops", "math.ceil"},
            {"expand_round_half", "math-expand-ops", "math.round"},
            {"index_ceildiv_least", "convert-index-to-llvm", "index.ceildivs"}})) {
    const Outcome outcome =
        runPasslens({"blame", "-", "--json", "--pipeline", pass}, knownCase(name));
    EXPECT_EQ(verdictOf(outcome), QString("diverged ") + pass);
    EXPECT_EQ(outcome.json("op").toString(), op);
    EXPECT_EQ(outcome.json("reference").toString(), "interpreter");
  }
}

TEST(Verdicts, ABufferThatIsWrittenWhileItIsReadIsFound) {
  EXPECT_EQ(verdictOf(runPasslens({"blame", "-", "--json", "--pipeline",
                                   "one-shot-bufferize{bufferize-function-boundaries}"},
                                  knownCase("bufferize_after_branch"))),
            "diverged one-shot-bufferize");
}

TEST(Verdicts, AllThatTheCallerSeesIsCompared) {
  for (const char* effect :
       {"vector.print %x : i32",
        "%g = memref.get_global @g : memref<i32>\nmemref.store %x, %g[] : memref<i32>",
        "memref.store %x, %m[] : memref<i32>"}) {
    const QString program =
        QString(
            "memref.global @g : memref<i32> = dense<0>\nfunc.func @main(%m: memref<i32>) -> i32 "
            "{\n%x = arith.constant 41 : i32\n%1\n%z = arith.constant 0 : i32\nreturn %z : i32\n}")
            .arg(effect);
    EXPECT_EQ(verdictOf(blameEdits(program, "41", {"42"})), "diverged edit1") << effect;
  }
}

TEST(Verdicts, APrintedTimeIsLeftOut) {
  const QString program =
      "func.func private @rtclock() -> f64\nfunc.func @main() {\n%t = call @rtclock() : () -> f64\n"
      "vector.print %t : f64\n%x = arith.constant 41 : i32\nvector.print %x : i32\nreturn\n}";
  EXPECT_EQ(verdictOf(blameEdits(program, "41 : i32", {"41 : i32\n%dead = arith.constant 1 : i8"})),
            "agree");
  EXPECT_EQ(verdictOf(blameEdits(program, "41", {"42"})), "diverged edit1");
}

TEST(Verdicts, ALaterPassCannotHideAFault) {
  EXPECT_EQ(verdictOf(blameEdits(scaling("f32"), "1.0", {"1.0", "2.0", "1.0"})), "diverged edit2");
}

TEST(Verdicts, EveryPublicFunctionIsJudged) {
  const QString program =
      scaling("f32").replace("1.0", "3.0") + '\n' + scaling("f32").replace("@main", "@other");
  const Outcome outcome = blameEdits(program, "1.0", {"2.0"});
  EXPECT_EQ(outcome.json("entry").toString(), "other");
  EXPECT_EQ(outcome.json("entries").toArray(), (QJsonArray{"main", "other"}));
  EXPECT_EQ(verdictOf(blameEdits(program, "1.0", {"2.0"}, {"--entry", "main"})), "agree");
}

TEST(Verdicts, AStepMayRefineWhatIsUndefinedAndNotTheReverse) {
  const QString program =
      "func.func @main(%x: i32) -> (i32, i32) {\n%r = VALUE : i32\nreturn %r, %x : i32, i32\n}";
  EXPECT_EQ(verdictOf(blameEdits(QString(program).replace("VALUE", "ub.poison"), "ub.poison",
                                 {"arith.constant 3"})),
            "agree");
  const QString defined = QString(program).replace("VALUE", "arith.constant 3");
  EXPECT_EQ(verdictOf(blameEdits(defined, "arith.constant 3", {"ub.poison"})), "diverged edit1");
  for (const char* ending :
       {"llvm.intr.trap\nreturn", "cf.br ^again\n^again:\ncf.br ^again\n^never:\nreturn"})
    EXPECT_EQ(verdictOf(blameEdits(defined, "return", {ending}, {"--timeout", "3"})),
              "diverged edit1");
}

TEST(Verdicts, NothingDefinedOrFiniteIsNoEvidence) {
  const Outcome unwritten = runPasslens({"blame", "-", "--json", "--pipeline", "cse"},
                                        "func.func @main() -> tensor<2xf32> {\n%t = tensor.empty() "
                                        ": tensor<2xf32>\nreturn %t : tensor<2xf32> }");
  EXPECT_EQ(unwritten.exitCode, 3);
  EXPECT_THAT(unwritten.json("reason").toString(),
              Has("unwritten, from the tensor.empty of line 2"));
  EXPECT_EQ(verdictOf(blameEdits(scaling("f32").replace("1.0", "0x7FC00000"), "return",
                                 {"%dead = arith.constant 1 : i8\nreturn"})),
            "unknown input");
}

TEST(Verdicts, OtherInputsAreDrawnWhereTheFirstAreUndefinedOrHideTheFault) {
  const QString indexing =
      "func.func @main(%t: tensor<2xi32>, %i: index) -> i32 {\n%k = arith.constant 0 : index\n%j = "
      "arith.muli %i, %i : index\n%l = arith.addi %j, %j : index\n%r = tensor.extract %t[%l] : "
      "tensor<2xi32>\nreturn %r : i32\n}";
  EXPECT_EQ(verdictOf(blameEdits(indexing, "%j, %j", {"%j, %k"})), "agree");
  const QString shifting = "func.func @main(%x: tensor<8xi32>) -> tensor<8xi32> {\n%r = "
                           "arith.shrsi %x, %k : tensor<8xi32>\nreturn %r : tensor<8xi32>\n}";
  EXPECT_EQ(verdictOf(blameEdits(QString(shifting).replace(
                                     "%r =", "%k = arith.constant dense<1> : tensor<8xi32>\n%r ="),
                                 "shrsi", {"shrui"})),
            "diverged edit1");
}

TEST(Verdicts, EachOpIsHeldToItsOwnBound) {
  for (const auto& [type, factor] :
       {std::pair("f32", "1.000001"), {"f16", "1.004"}, {"bf16", "1.03"}}) {
    const Outcome outcome = blameEdits(scaling(type), "1.0", {factor});
    EXPECT_EQ(verdictOf(outcome), "diverged edit1") << type;
    EXPECT_THAT(outcome.json("tolerance").toString(), Has("the bound of each op"));
  }
  EXPECT_EQ(verdictOf(blameEdits(scaling("f32"), "1.0", {"1.000001"}, {"--rtol", "1e-5"})),
            "agree");

  const Outcome sums = runPasslens(
      {"blame", "-", "--json"},
      R"(func.func @main(%x: tensor<1x4x512xf16>, %w: tensor<1x512x4xf16>) -> tensor<1x4x4xf16> {
      %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
      %r = tosa.matmul %x, %w, %z, %z : (tensor<1x4x512xf16>, tensor<1x512x4xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x4xf16>
      return %r : tensor<1x4x4xf16> })");
  EXPECT_EQ(verdictOf(sums), "agree");
  EXPECT_THAT(sums.json("tolerance").toString(), Has("the tosa.matmul of line 3 is off by"));
}

TEST(Verdicts, FastMathFlagsWidenWhatIsAllowed) {
  const QString sum = "func.func @main(%x: vector<16xf32>, %y: vector<16xf32>, %z: vector<16xf32>) "
                      "-> vector<16xf32> {\n%a = arith.addf %x, %y FLAGS : vector<16xf32>\n%r = "
                      "arith.addf %a, %z FLAGS : vector<16xf32>\nreturn %r : vector<16xf32>\n}";
  const QString zero = "func.func @main() -> f32 {\n%x = arith.constant 0.0 : f32\n%r = arith.negf "
                       "%x FLAGS : f32\nreturn %r : f32\n}";
  for (const auto& [flags, verdict] :
       {std::pair("", "diverged edit1"), {"fastmath<reassoc,nsz>", "agree"}}) {
    EXPECT_EQ(verdictOf(blameEdits(QString(sum).replace("FLAGS", flags), "%y: vector<16xf32>, %z",
                                   {"%z: vector<16xf32>, %y"})),
              verdict);
    EXPECT_EQ(
        verdictOf(blameEdits(QString(zero).replace("FLAGS", flags), "return %r", {"return %x"})),
        verdict);
  }
}

TEST(Verdicts, APlantedFaultGetsItsStepAndItsOp) {
  const QByteArray source = R"(func.func @main(%m: memref<4xi32>, %x: i32) {
      affine.for %i = 0 to 4 {
        %a = affine.load %m[%i] : memref<4xi32>
        %k = arith.constant 5 : i32
        %b = arith.muli %a, %k : i32
        %c = arith.subi %b, %x : i32
        affine.store %c, %m[%i] : memref<4xi32>
      }
      return })";
  for (int seed = 0; const int line : {6, 2, 6, 4, 7}) {
    const Outcome outcome =
        runPasslens({"blame", "-", "--json", "--load-pass-plugin", FAULT_PLANTER, "--pipeline",
                     QString("plant-fault{seed=%1},lower-affine").arg(seed++)},
                    source);
    EXPECT_EQ(outcome.json("pass").toString(), "plant-fault");
    EXPECT_EQ(outcome.json("line").toInt(), line) << outcome.err.toStdString();
  }
}

TEST(Verdicts, ExpectedOutputsAreHeldAgainstStepZero) {
  const Scratch scratch;
  const auto blameExpecting = [&](const char* values) {
    return runPasslens({"blame", "-", "--json", "--input",
                        scratch.write("in.npy", npyOf(tensorFrom("64xf32: 2"))), "--expect",
                        scratch.write("out.npy", npyOf(tensorFrom(values)))},
                       scaling("f32").toUtf8());
  };
  EXPECT_EQ(blameExpecting("64xf32: 2.000001").exitCode, 0);
  const Outcome wrong = blameExpecting("64xf32: 2 3 2");
  EXPECT_EQ(verdictOf(wrong), "diverged");
  EXPECT_EQ(wrong.json("step").toInt(-1), 0);
  EXPECT_EQ(wrong.json("difference").toString(),
            "in result 0, element [1] is 2, not 3 (1 of 64 wrong)");
  EXPECT_EQ(blameExpecting("64xi32: 2").exitCode, 2);
}

TEST(Verdicts, AReducedProgramStaysDefinedAndItsLoopsAndShapesShrink) {
  const Outcome outcome = runPasslens(
      {"reduce", "-", "-o", "-", "--load-pass-plugin", DEMO_PLUGIN, "--pipeline", "lower-demo"},
      R"(func.func @main(%m: memref<100xf32>, %x: f32) {
      affine.for %i = 0 to 100 {
        %a = affine.load %m[%i] : memref<100xf32>
        %b = arith.mulf %a, %a : f32
        %c = arith.subf %b, %x : f32
        affine.store %c, %m[%i] : memref<100xf32>
      }
      return })");
  EXPECT_THAT(outcome.out, AllOf(Has("memref<1xf32>"), Has("0 to 1 "), Has("arith.subf"),
                                 Not(Has("arith.mulf"))));
}

} // namespace passlens::test
