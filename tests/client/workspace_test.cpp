#include "core/client/files/workspace.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

namespace passlens::test {

namespace {

constexpr const char* versionOne = CASES "/version1.passlens";

QString errorOfWorkspace(const QByteArray& text) {
  const Scratch scratch;
  const auto workspace = readWorkspace(scratch.write("bad.passlens", text));
  return workspace ? QString() : workspace.error().message;
}

} // namespace

TEST(Workspace, VersionTwoIsReadWhole) {
  const Scratch cache;
  qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
  const auto stored = readWorkspace(CASES "/version2.passlens");
  qunsetenv("XDG_CACHE_HOME");
  ASSERT_TRUE(stored);
  EXPECT_EQ(stored->view, "diff");
  const Branch branch{{"gate-from-step-1.mlir", "func.func private @g()\n", {.passes = {{"cse"}}}},
                      "func.func private @f()\n"};
  EXPECT_EQ(stored->branches, QList{branch});
  const QString script =
      optionValue(stored->config.pipeline.passes[0].options, "transform-library-paths");
  EXPECT_TRUE(script.startsWith(cache.path()));
  EXPECT_EQ(contentOf(script), "module {}\n");
}

TEST(Workspace, VersionOneIsReadWhole) {
  const auto stored = readWorkspace(versionOne);
  ASSERT_TRUE(stored);
  EXPECT_EQ(stored->config.fileName, "gate.mlir");
  EXPECT_THAT(stored->config.source, Has("{\r\n  %0 = tosa.abs"));
  EXPECT_EQ(stored->config.loading,
            (LoadOptions{true, 1, {"passes.so"}, {"dialect.so"}, "ops.irdl.mlir", "my-opt"}));
  EXPECT_EQ(stored->config.pipeline,
            (Pipeline{.passes = {{"canonicalize", "max-iterations=3"},
                                 {"tosa-to-linalg", "", {"func.func"}, "lowering"}},
                      .nestAsNeeded = false}));
  EXPECT_EQ(stored->baseline, (Pipeline{.preset = "to-llvm", .exact = {"tanh"}}));
  EXPECT_THAT(
      stored->config.disabledPatterns,
      ElementsAre(DisabledPattern{"FoldEmptyTensor", StepIndex{1}, OpId{2}, "tosa.abs on line 2"}));
  EXPECT_EQ(stored->config.target, (TargetChoice{"none", QStringList{"pro_fp"}, std::nullopt}));
  EXPECT_EQ(stored->setup.entry, "gate");
  EXPECT_EQ(stored->setup.inputs,
            (InputChoice{{{"x.npy", tensorFrom("2xf32: -1.5 2")}}, InputPreset::Ramp, UINT64_MAX}));
  EXPECT_EQ(stored->step, StepIndex{2});
  EXPECT_EQ(stored->rewrite, StepIndex{1});
  EXPECT_EQ(stored->selection, (Workspace::Choice{{2, 8}, {2}, 5}));
  EXPECT_EQ(stored->breakpoint, (Breakpoint{Breakpoint::Kind::OpAppears, "math.absf"}));
}

TEST(Workspace, AnyInputComesBackByteForByte) {
  const Scratch scratch;
  Workspace workspace = *readWorkspace(versionOne);
  for (const QByteArray& input : {workspace.config.source,
                                  QByteArray("\xef\xbb\xbf// é\n"),
                                  QByteArray("ML\xefR\0\xff", 6),
                                  {}}) {
    workspace.config.source = input;
    ASSERT_TRUE(writeWorkspace(scratch.filePath("a.passlens"), workspace));
    EXPECT_EQ(*readWorkspace(scratch.filePath("a.passlens")), workspace);
  }
}

TEST(Workspace, ExpectedOutputsAndTheToleranceComeBack) {
  const Scratch scratch;
  Workspace workspace = *readWorkspace(versionOne);
  workspace.setup.expected = {{"out.npy", tensorFrom("2xf32: 1.5 2")}};
  workspace.setup.tolerance.rtol = 1e-3;
  ASSERT_TRUE(writeWorkspace(scratch.filePath("a.passlens"), workspace));
  EXPECT_EQ(*readWorkspace(scratch.filePath("a.passlens")), workspace);
}

TEST(Workspace, AsWindowsSavesItItIsTheSame) {
  const Scratch scratch;
  const auto saved = readWorkspace(
      scratch.write("a.PASSLENS", "\xef\xbb\xbf" + contentOf(versionOne).replace("\n", "\r\n")));
  ASSERT_TRUE(saved);
  EXPECT_EQ(*saved, *readWorkspace(versionOne));
}

TEST(Workspace, AFaultIsNamedWithItsPlace) {
  for (const auto& [good, bad, message] : std::vector<std::array<const char*, 3>>{
           {R"("passlens_workspace": 1)", R"("passlens_workspace": 3)", "from a later Passlens"},
           {R"("rewrite": 1,)", R"("rewrite": 1,,)", "on line 24"},
           {R"(["func.func"])", "[3]", "pipeline.passes[1].nesting[0] must be a string"},
           {R"("gate.mlir")", R"("../gate.mlir")", "input_name must be a file's name"},
           {R"("ramp")", R"("steep")", "run.preset must be one of"},
           {R"("none")", R"("9k")", "target is wrong"}})
    EXPECT_THAT(errorOfWorkspace(contentOf(versionOne).replace(good, bad)), Has(message));
}

TEST(Workspace, EveryRiskIsNamedAndCanBeLeftOut) {
  Workspace workspace = *readWorkspace(versionOne);
  workspace.config.pipeline.passes +=
      PassSpec{"composite-fixed-point-pass", "pipeline=snapshot-op-locations"};
  workspace.baseline = {.passes = {{"cse,gpu-module-to-binary"}}};
  EXPECT_THAT(workspace.risks(),
              UnorderedElementsAre(Has("my-opt"), Has("passes.so"), Has("dialect.so"),
                                   Has("ops.irdl.mlir"), Has("snapshot-op-locations"),
                                   Has("gpu-module-to-binary")));
  const Workspace safe = workspace.withoutRisks();
  EXPECT_THAT(safe.risks(), IsEmpty());
  EXPECT_THAT(safe.config.pipeline.passes, IsEmpty());
  EXPECT_EQ(readWorkspace(versionOne)->withoutRisks().config.pipeline,
            readWorkspace(versionOne)->config.pipeline);
}

TEST(Workspace, GivenOptionsReplaceOnlyTheirOwn) {
  const Workspace stored = *readWorkspace(versionOne);
  const Workspace merged =
      stored.with({{.optTool = "other"}, {.level = "8k"}, Pipeline{.preset = "default"}});
  EXPECT_EQ(merged.config.loading.optTool, "other");
  EXPECT_EQ(merged.config.loading.passPlugins, stored.config.loading.passPlugins);
  EXPECT_EQ(merged.config.target, (TargetChoice{"8k", QStringList{"pro_fp"}}));
  EXPECT_THAT(merged.config.disabledPatterns, IsEmpty());
  EXPECT_EQ(stored.with({}), stored);
}

TEST(Workspace, OneThatWouldNotOpenIsNotWritten) {
  const Scratch scratch;
  EXPECT_FALSE(
      writeWorkspace(scratch.write("a.passlens", "old"), {.setup = {.inputs = {.round = 99}}}));
  EXPECT_EQ(contentOf(scratch.filePath("a.passlens")), "old");
}

} // namespace passlens::test
