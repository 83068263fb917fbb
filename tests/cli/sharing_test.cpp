#include "core/model/tensor/npy.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

#include <QFile>

namespace passlens::test {

TEST(SaveCommand, AWorkspaceGivesTheSameResultsWithItsFilesGone) {
  const Scratch elsewhere;
  const QString workspace = elsewhere.filePath("bug.passlens");
  Outcome original{};
  {
    const Scratch scratch;
    const QStringList request{scratch.write("model.mlir", example("wrong_result")), "--pipeline",
                              "cse,tosa-to-linalg", "--input",
                              scratch.write("x.npy", npyOf(tensorFrom("1x3x3x1xi8: 1 -2 30 4")))};
    original = runPasslens(QStringList{"run", "--json"} + request);
    ASSERT_EQ(runPasslens(QStringList{"save", "-o", workspace} + request).exitCode, 0);
    EXPECT_THAT(contentOf(workspace), Not(Has(scratch.path().toUtf8())));
  }
  const Outcome again = runPasslens({"run", workspace, "--json"});
  EXPECT_EQ(again.json("step"), 2);
  EXPECT_EQ(again.json("results"), original.json("results"));
  EXPECT_EQ(runPasslens({"run", workspace, "--json", "--pipeline", "cse"}).json("step"), 1);
}

TEST(SaveCommand, AWorkspaceHoldsItsTransformScriptsAndNoOtherFile) {
  const Scratch elsewhere;
  qputenv("XDG_CACHE_HOME", elsewhere.filePath("my cache").toUtf8());
  const QString workspace = elsewhere.filePath("bug.passlens");
  QByteArray expected;
  {
    const Scratch scratch;
    const QString script =
        scratch.write("script.mlir", R"(module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.annotate %root "from_the_script" : !transform.any_op
    transform.yield
  }
})");
    const QStringList request{scratch.write("model.mlir", "func.func private @f()"), "--pipeline",
                              "transform-preload-library{transform-library-paths=" + script +
                                  "},transform-interpreter,symbol-privatize{exclude=" +
                                  scratch.write("key.txt", "secret") + '}'};
    expected = runPasslens(QStringList{"export"} + request).out;
    ASSERT_THAT(expected, Has("from_the_script"));
    ASSERT_EQ(runPasslens(QStringList{"save", "-o", workspace} + request).exitCode, 0);
    EXPECT_THAT(contentOf(workspace), Not(Has("secret")));
  }
  EXPECT_EQ(runPasslens({"export", workspace, "--trust"}).out, expected);
  // It is passed on whole.
  const QString again = elsewhere.filePath("again.passlens");
  ASSERT_EQ(runPasslens({"save", workspace, "--trust", "-o", again}).exitCode, 0);
  EXPECT_THAT(contentOf(again), Has("transform.annotate"));
  qunsetenv("XDG_CACHE_HOME");
}

TEST(BlameCommand, ItsReportCarriesTheVerdictAndOpensAtTheWrongStep) {
  const Scratch scratch;
  const QString page = scratch.filePath("page.html");
  const Outcome blamed =
      runPasslens({"blame", "-", "--json", "--report", page}, example("wrong_result"));
  const QByteArray step = QByteArray::number(blamed.json("step").toInt());
  EXPECT_THAT(contentOf(page), AllOf(Has("badge error\">Step " + step + ": wrong result"),
                                     Has("opening\" id=\"step-" + step + '"'),
                                     Has("is the first that changes the result")));
  EXPECT_THAT(runPasslens({"export", "-", "--format", "html"}, example("wrong_result")).out,
              AllOf(Has("not judged"), Has("badge idle\">17 steps done")));
}

TEST(SaveCommand, AWorkspaceStartsNoToolWithoutTrust) {
  const Scratch scratch;
  const QString tool =
      scratch.write("my-opt", "#!/bin/sh\ntouch \"$0.ran\"\nexec " MLIR_OPT " \"$@\"\n");
  QFile::setPermissions(tool, QFile::ReadOwner | QFile::ExeOwner);
  const QString workspace = scratch.filePath("a.passlens");
  runPasslens({"save", "-", "-o", workspace, "--pipeline", "cse", "--opt-tool", tool},
              example("lowering"));
  ASSERT_TRUE(QFile::remove(tool + ".ran"));

  const Outcome refused = runPasslens({"step", workspace});
  EXPECT_EQ(refused.exitCode, 2);
  EXPECT_THAT(refused.err, AllOf(Has("my-opt"), Has("--trust")));
  EXPECT_FALSE(QFile::exists(tool + ".ran"));
  EXPECT_EQ(runPasslens({"step", workspace, "--trust"}).exitCode, 0);
  EXPECT_TRUE(QFile::exists(tool + ".ran"));
}

TEST(SaveCommand, NorDoesAReproducerWriteAFile) {
  const Scratch scratch;
  const QString written = scratch.filePath("locations.mlir");
  const QByteArray reproducer = "module {}\n{-# external_resources: { mlir_reproducer: { pipeline: "
                                "\"builtin.module(snapshot-op-locations{filename=" +
                                written.toUtf8() + "})\" } } #-}\n";
  EXPECT_THAT(runPasslens({"step", "-"}, reproducer).err, Has("--trust"));
  EXPECT_FALSE(QFile::exists(written));
  EXPECT_EQ(runPasslens({"step", "-", "--trust"}, reproducer).exitCode, 0);
  EXPECT_TRUE(QFile::exists(written));
}

TEST(Sarif, EachFindingIsAResultOfADescribedRule) {
  const Scratch scratch;
  const QString model = scratch.write("my model.mlir", knownCase("levels"));
  const Outcome outcome = runPasslens({"check", model, "--sarif"});
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_EQ(outcome.json("version"), "2.1.0");
  const QJsonValue run = outcome.json("runs")[0];
  const QJsonArray findings = runPasslens({"check", model, "--json"}).json("findings").toArray();
  ASSERT_EQ(run["results"].toArray().size(), findings.size());
  for (qsizetype index = 0; index < findings.size(); ++index) {
    const QJsonValue result = run["results"][index];
    const QJsonValue place = result["locations"][0]["physicalLocation"];
    EXPECT_EQ(result["ruleId"], findings[index]["limit"].toString("level"));
    EXPECT_EQ(run["tool"]["driver"]["rules"][result["ruleIndex"].toInt()]["id"], result["ruleId"]);
    EXPECT_THAT(result["message"]["text"].toString(), Has(findings[index]["message"].toString()));
    EXPECT_EQ(place["region"]["startLine"], findings[index]["line"]);
    EXPECT_THAT(place["artifactLocation"]["uri"].toString(), Has("my%20model.mlir"));
  }
}

TEST(Sarif, ACleanFileHasNoResultsAndAColumnCountsCharacters) {
  const Outcome clean = runPasslens({"check", "-", "--sarif"}, example("lowering"));
  EXPECT_EQ(clean.exitCode, 0);
  EXPECT_EQ(clean.json("runs")[0]["results"], QJsonArray());
  const QJsonValue broken = runPasslens({"check", "-", "--sarif"}, "func.func private @\"éé\"() ?")
                                .json("runs")[0]["results"][0];
  EXPECT_EQ(broken["locations"][0]["physicalLocation"]["region"]["startColumn"], 26);
}

TEST(SaveCommand, ARunLineNeedsTrustToo) {
  const Scratch scratch;
  const QString written = scratch.filePath("locations.mlir");
  const QByteArray test =
      "// RUN: mlir-opt %s --snapshot-op-locations=filename=" + written.toUtf8() + "\nmodule {}";
  EXPECT_THAT(runPasslens({"step", "-", "--run-line", "1"}, test).err, Has("--trust"));
  EXPECT_FALSE(QFile::exists(written));
}

TEST(SaveCommand, AWorkspacesInputsAndPlaceAreNotTakenForFilesHere) {
  const Scratch scratch;
  const QString workspace = scratch.filePath("a.passlens");
  const QStringList save{"save",       scratch.write("model.mlir", example("wrong_result")),
                         "-o",         workspace,
                         "--profiles", "pro_fp"};
  EXPECT_EQ(runPasslens(save + QStringList{"--line", "2"}).exitCode, 2);
  runPasslens(
      save +
      QStringList{"--input", scratch.write("x.npy", npyOf(tensorFrom("1x3x3x1xi8: 1 -2 30 4")))});
  const QString uri = runPasslens({"check", workspace, "--sarif"})
                          .json("runs")[0]["results"][0]["locations"][0]["physicalLocation"]
                                       ["artifactLocation"]["uri"]
                          .toString();
  EXPECT_EQ(contentOf(uri), example("wrong_result"));
  const QJsonValue inputs =
      runPasslens({"reduce", workspace, "--json", "-o", scratch.filePath("small.mlir")})
          .json("inputs");
  EXPECT_TRUE(readNpy(contentOf(inputs[0].toString())));
}

} // namespace passlens::test
