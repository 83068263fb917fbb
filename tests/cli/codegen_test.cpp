#include "core/client/codegen/backend_jobs.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

const QByteArray productAndSum = R"(
func.func @f(%a: tensor<96x96xf32>, %c: tensor<96x96xf32>) -> tensor<96x96xf32> {
  %p = linalg.matmul ins(%a, %a : tensor<96x96xf32>, tensor<96x96xf32>) outs(%c : tensor<96x96xf32>) -> tensor<96x96xf32>
  %s = arith.addf %p, %a : tensor<96x96xf32>
  return %s : tensor<96x96xf32>
})";

Outcome profiled(const QByteArray& model, const QStringList& options = {}) {
  return runPasslens(QStringList{"profile", "-", "--json"} + options, model);
}

QStringList mnemonicsOf(const QByteArray& assembly) {
  static const QRegularExpression instruction(R"(^[ \t]+([a-z]\w*))",
                                              QRegularExpression::MultilineOption);
  QStringList names;
  for (const QRegularExpressionMatch& match : instruction.globalMatch(QString(assembly)))
    names += match.captured(1);
  return names;
}

} // namespace

TEST(ProfileCommand, GivesTheHottestOpItsMemoryAndLlvmsRemarks) {
  const Outcome outcome = profiled(productAndSum);
  ASSERT_EQ(outcome.exitCode, 0) << outcome.err.constData();
  EXPECT_EQ(outcome.json("ops")[0]["op"], "linalg.matmul");
  EXPECT_EQ(outcome.json("ops")[0]["line"], 3);
  double total = outcome.json("unattributed").toDouble();
  for (const auto& op : outcome.json("ops").toArray())
    total += op.toObject()["share"].toDouble();
  EXPECT_NEAR(total, 1, 1e-9);
  EXPECT_GE(outcome.json("runs").toInt(), 5);
  EXPECT_TRUE(outcome.json("ms").isDouble() && outcome.json("spread").isDouble());
  EXPECT_EQ(outcome.json("finished_lowering"), false);
  // The lowering pads each buffer by its alignment.
  EXPECT_EQ(outcome.json("peak_bytes"), 2 * (96 * 96 * 4 + 64));
  EXPECT_TRUE(outcome.json("buffers").toArray().contains(QJsonObject{{"kind", "copy"},
                                                                     {"op", "linalg.matmul"},
                                                                     {"line", 3},
                                                                     {"bytes", 96 * 96 * 4},
                                                                     {"type", "memref<96x96xf32>"},
                                                                     {"in_loop", false}}));
  EXPECT_TRUE(outcome.json("remarks").toArray().contains(QJsonObject{
      {"line", 3},
      {"message",
       "loop not vectorized: cannot prove it is safe to reorder floating-point operations"}}));
}

TEST(ProfileCommand, TimeInALibraryBelongsToTheOpThatCallsIt) {
  const Outcome outcome = profiled(R"(
func.func @f(%a: tensor<4096xf64>) -> tensor<4096xf64> {
  %b = arith.addf %a, %a : tensor<4096xf64>
  %c = math.tan %b : tensor<4096xf64>
  return %c : tensor<4096xf64>
})");
  EXPECT_EQ(outcome.json("ops")[0]["op"], "math.tan");
}

TEST(ProfileCommand, SamplesEveryOpOfAFunctionThatTakesUnderAMicrosecond) {
  QList<int> lines;
  for (const QJsonValue op : profiled(example("lowering")).json("ops").toArray())
    lines += op["line"].toInt();
  EXPECT_THAT(lines, testing::IsSupersetOf({7, 8, 9, 10}));
}

TEST(ProfileCommand, AnUpgradedOpIsNotNamedAfterTheConstantsThatItGained) {
  const Outcome outcome = profiled(R"(
func.func @f(%a: tensor<1x64x64xf32>) -> tensor<1x64x64xf32> {
  %p = "tosa.matmul"(%a, %a) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  return %p : tensor<1x64x64xf32>
})",
                                   {"--upgrade"});
  EXPECT_EQ(outcome.json("ops")[0]["op"], "tosa.matmul") << outcome.err.constData();
}

TEST(ProfileCommand, SaysWhenPasslensFinishedTheLoweringAndGivesTosaNoTime) {
  for (const char* pipeline : {"cse", "convert-elementwise-to-linalg,one-shot-bufferize"})
    EXPECT_EQ(profiled(productAndSum, {"--pipeline", pipeline}).json("finished_lowering"), true);
  const Outcome tosa = profiled(example("lowering"), {"--pipeline", "cse"});
  EXPECT_EQ(tosa.exitCode, 1);
  EXPECT_TRUE(tosa.json("ms").isNull());
  EXPECT_THAT(tosa.err, Has("tosa.reduce_max at line 7 is still TOSA"));

  const QJsonValue results =
      runPasslens({"compare", "-", "--json", "--against", "cse"}, example("lowering"))
          .json("results");
  EXPECT_EQ(results["verdict"], "agree");
  EXPECT_TRUE(results["a_ms"].isNull() && results["b_ms"].isDouble());
  EXPECT_EQ(results["b_finished_lowering"], true);
  EXPECT_EQ(results["speed"], "unknown");
}

TEST(ProfileCommand, EveryCallGetsItsArgumentsAsTheyWereMadeUp) {
  // The assertion aborts if an argument is misplaced, or still has the last call's value.
  const QByteArray model = R"(
func.func @f(%rows: memref<?x3xi32, strided<[8, 2], offset: 5>>, %n: i64, %any: memref<*xf32>, %v: vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %old = memref.load %rows[%c1, %c1] : memref<?x3xi32, strided<[8, 2], offset: 5>>
  %short = arith.trunci %n : i64 to i32
  %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  %x = memref.load %ranked[%c1] : memref<?xf32>
  %y = vector.extract %v[3] : f32 from vector<4xf32>
  %product = arith.mulf %x, %y : f32
  %whole = arith.fptosi %product : f32 to i32
  %some = arith.muli %old, %short : i32
  %all = arith.muli %some, %whole : i32
  %isOne = arith.cmpi eq, %all, %one : i32
  cf.assert %isOne, "not one"
  %new = arith.addi %old, %one : i32
  memref.store %new, %rows[%c1, %c1] : memref<?x3xi32, strided<[8, 2], offset: 5>>
  return
})";
  EXPECT_EQ(profiled(model, {"--preset", "ones"}).exitCode, 0);
  EXPECT_EQ(profiled(model, {"--preset", "zeros"}).exitCode, 3);
}

TEST(ProfileCommand, TakesBarePointersOutParametersAndFreedArguments) {
  EXPECT_EQ(
      profiled(productAndSum,
               {"--pipeline",
                "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries "
                "function-boundary-type-conversion=identity-layout-map},"
                "buffer-results-to-out-params{modify-public-functions},convert-linalg-to-loops,"
                "convert-scf-to-cf,convert-func-to-llvm{use-bare-ptr-memref-call-conv},"
                "convert-to-llvm,reconcile-unrealized-casts"})
          .json("ops")[0]["op"],
      "linalg.matmul");
  EXPECT_EQ(
      profiled("func.func @f(%m: memref<4xf32>) {\n memref.dealloc %m : memref<4xf32>\n return\n}")
          .exitCode,
      0);
}

TEST(ProfileCommand, WhatACallLeaksDoesNotPileUp) {
  const Outcome outcome = profiled(R"(
func.func @f(%a: tensor<2000000xf32>) -> tensor<2000000xf32> {
  %b = arith.addf %a, %a : tensor<2000000xf32>
  return %b : tensor<2000000xf32>
})",
                                   {"--memory-limit", "400"});
  EXPECT_EQ(outcome.exitCode, 0) << outcome.err.constData();
  EXPECT_EQ(outcome.json("allocations"), 1);
}

TEST(ProfileCommand, ListsNoBufferThatAPassHasRemoved) {
  const Outcome outcome = profiled(R"(
func.func @f(%m: memref<f32>) -> f32 {
  %unused = memref.alloc() : memref<8xf32>
  %x = memref.load %m[] : memref<f32>
  return %x : f32
})",
                                   {"--pipeline", "canonicalize,convert-to-llvm"});
  EXPECT_EQ(outcome.json("buffers"), QJsonArray());
  EXPECT_EQ(outcome.json("buffers_step"), 1);
}

TEST(ProfileCommand, TimesALogThatStartsInAnUnknownDialect) {
  const QByteArray dump = R"(
module {
  func.func @f(%a: f32) -> f32 {
    %b = OP %a : f32
    return %b : f32
  }
}

)";
  const Outcome outcome = profiled("// -----// IR Dump After CSE (cse) //----- //" +
                                   QByteArray(dump).replace("OP", "mine.tan") +
                                   "// -----// IR Dump After LowerMine (lower-mine) //----- //" +
                                   QByteArray(dump).replace("OP", "math.tan"));
  EXPECT_EQ(outcome.exitCode, 0) << outcome.err.constData();
  EXPECT_TRUE(outcome.json("ms").isDouble());
}

TEST(ProfileCommand, TakesAWorkspacesLevelUnlessOneIsGiven) {
  const Scratch scratch;
  const QString workspace = scratch.filePath("slow.passlens");
  runPasslens({"save", "-", "--opt-level", "1", "-o", workspace}, productAndSum);
  EXPECT_EQ(runPasslens({"profile", workspace, "--json"}).json("opt_level"), 1);
  EXPECT_EQ(runPasslens({"profile", workspace, "--json", "--opt-level", "2"}).json("opt_level"), 2);
}

TEST(CompareCommand, TheSameMachineCodeIsNoDifference) {
  const Outcome outcome = runPasslens(
      {"compare", "-", "--json", "--against", "cse", "--pipeline", "symbol-dce"}, productAndSum);
  EXPECT_EQ(outcome.json("results")["speed"], "no difference");
  EXPECT_EQ(outcome.json("results")["a_runs"], outcome.json("results")["b_runs"]);
}

TEST(Assembly, IsWhatClangMakesOfTheExportedLlvmIr) {
  const QByteArray llvmIr = runPasslens({"export", "-", "--format", "llvm"}, productAndSum).out;
  QSet<QStringList> distinct;
  for (const char* level : {"1", "2", "3"}) {
    const QByteArray own =
        runPasslens({"export", "-", "--format", "asm", "--opt-level", level}, productAndSum).out;
    const QByteArray clangs = runProgram(CLANG,
                                         {QString("-O") + level, "-march=native", "-fPIC", "-S",
                                          "-x", "ir", "-", "-o", "-"},
                                         llvmIr)
                                  .out;
    EXPECT_EQ(mnemonicsOf(own), mnemonicsOf(clangs)) << level;
    EXPECT_EQ(runProgram(CLANG, {"-c", "-x", "assembler", "-", "-o", "/dev/null"}, own).exitCode,
              0);
    distinct += mnemonicsOf(own);
  }
  EXPECT_GT(distinct.size(), 1);
}

TEST(Assembly, ForReadingHasTheSameInstructionsAndTheirOps) {
  const auto session = Session::start({{"model", productAndSum, {.preset = "to-llvm"}}}, {});
  waitFor(session->untilEnded());
  const StepIndex last = session->steps().last().index;
  const Result<MachineCode> code = waitFor(compileStep(session, last, {}));
  const Result<MachineCode> file = waitFor(compileStep(session, last, {}, BackendStage::Assembly));
  ASSERT_TRUE(code && file);
  EXPECT_EQ(mnemonicsOf(code->listingOf(BackendStage::Assembly).text),
            mnemonicsOf(file->listings[0].text));
  for (const BackendStage stage : backendStages) {
    const Listing& listing = code->listingOf(stage);
    const QByteArrayList lines = listing.text.split('\n');
    QSet<int> sources;
    for (const ListedOp& instruction : listing.ops)
      if (QString(lines[instruction.line - 1])
              .contains(QRegularExpression(R"(\b(fmul|v?mul[sp]s)\b)")))
        sources += instruction.source.line;
    EXPECT_EQ(sources, QSet{3});
    EXPECT_THAT(listing.text, AllOf(Not(Has("!dbg")), Not(Has(".loc"))));
  }
}

TEST(Assembly, IsForTheProcessorAndTheTripleThatAreNamed) {
  const QByteArray forArm =
      "module attributes {llvm.target_triple = \"aarch64-linux-gnu\"} {" + productAndSum + "}";
  EXPECT_THAT(runPasslens({"export", "-", "--format", "asm", "--cpu", "cortex-a72"}, forArm).out,
              Has("fadd\tv"));
  const QByteArray forX86 = QByteArray(forArm).replace("aarch64", "x86_64");
  for (const auto& [cpu, wide] : {std::pair("x86-64", false), {"x86-64-v3", true}})
    EXPECT_EQ(
        runPasslens({"export", "-", "--format", "asm", "--cpu", cpu}, forX86).out.contains("ymm"),
        wide);
  for (const char* cpu : {"no-such-cpu", "i386"})
    EXPECT_EQ(runPasslens({"export", "-", "--format", "asm", "--cpu", cpu}, forX86).exitCode, 2);
  EXPECT_THAT(profiled(QByteArray(forArm).replace("aarch64", "riscv64")).err, Has("cannot run"));
}

TEST(Assembly, OfAnUnloweredStepNamesTheOpAndThePassUnlessPasslensMayFinish) {
  const QByteArray model = R"(
func.func @f(%m: memref<8xf32>, %i: index) -> f32 {
  %view = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %x = memref.load %view[%i] : memref<4xf32, strided<[1], offset: 2>>
  return %x : f32
})";
  for (const char* format : {"llvm", "llvm-optimized", "asm"}) {
    const QStringList command{"export", "-", "--format", format, "--pipeline", "convert-to-llvm"};
    const Outcome refused = runPasslens(command, model);
    EXPECT_EQ(refused.exitCode, 1);
    EXPECT_THAT(refused.err,
                Has("memref.subview at <stdin>:3 (expand-strided-metadata lowers it)"));
    const Outcome finished = runPasslens(command + QStringList{"--finish-lowering"}, model);
    EXPECT_EQ(finished.exitCode, 0);
    EXPECT_THAT(finished.err, Has("finished the lowering"));
  }
}

TEST(Assembly, NamesTheOpThatACastIsLeftFor) {
  const QByteArray model = R"(
func.func @f(%m: memref<*xf32>) {
  gpu.host_register %m : memref<*xf32>
  return
})";
  EXPECT_THAT(runPasslens({"export", "-", "--format", "asm"}, model).err,
              Has("gpu.host_register at <stdin>:3 (gpu-to-llvm lowers it)"));
  EXPECT_THAT(profiled(model).err, Has("gpu.host_register at line 3"));
}

TEST(Assembly, GivesLlvmsReasonForAnAbort) {
  const Outcome outcome = runPasslens({"export", "-", "--format", "asm"}, R"(
module attributes {llvm.target_triple = "x86_64-linux-gnu"} {
  func.func @f(%m: memref<?xf32>, %i: index) {
    %v = vector.load %m[%i] : memref<?xf32>, vector<[4]xf32>
    %s = arith.addf %v, %v : vector<[4]xf32>
    vector.store %s, %m[%i] : memref<?xf32>, vector<[4]xf32>
    return
  }
})");
  EXPECT_EQ(outcome.exitCode, 3);
  EXPECT_THAT(outcome.err, AllOf(Has("LLVM gave up"), Has("scalable")));
}

TEST(Remarks, OfAnMlirPassAreAtTheirOp) {
  const QJsonValue remark =
      runPasslens(
          {"step", "-", "--json", "--load-pass-plugin", DEMO_PLUGIN, "--pipeline",
           "remark-on-products"},
          "func.func @f(%a: i32) -> i32 {\n%b = arith.muli %a, %a : i32\nreturn %b : i32\n}")
          .json("steps")[1]["diagnostics"][0];
  EXPECT_EQ(remark["severity"], "remark");
  EXPECT_EQ(remark["line"], 2);
  EXPECT_THAT(remark["message"].toString(), Has("no power of two"));
}

} // namespace passlens::test
