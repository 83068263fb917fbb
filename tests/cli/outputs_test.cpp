#include "core/model/tensor/npy.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

#include <QDir>

namespace passlens::test {
namespace {

/// Runs a shell command in the folder, where `passlens` is the program.
Outcome shellIn(const Scratch& scratch, const QString& command) {
  return runProgram("sh", {"-c", R"(cd "$1"; p=$0; passlens() { "$p" "$@"; }; )" + command,
                           passlensPath(), scratch.path()});
}

QMap<QString, QByteArray> filesIn(const QString& folder) {
  QMap<QString, QByteArray> files;
  for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files))
    files[file.fileName()] = contentOf(file.filePath());
  return files;
}

} // namespace

TEST(Outputs, NoneMayBeAnInputUnderAnyName) {
  const Scratch scratch;
  scratch.write("m.mlir", knownCase("two_functions"));
  scratch.write("script.mlir", "module {}");
  scratch.write("in.npy", npyOf(tensorFrom("4xf32: 1")));
  ASSERT_EQ(shellIn(scratch, "ln -s m.mlir soft; ln m.mlir hard; cp " DEMO_PLUGIN " p.so; "
                             "passlens save m.mlir -o w.passlens")
                .exitCode,
            0);
  const auto before = filesIn(scratch.path());
  for (const char* request :
       {"export m.mlir -o m.mlir", "export m.mlir -o ./soft", "export soft -o hard",
        "export - -o m.mlir < m.mlir", "export m.mlir >> m.mlir", "export w.passlens -o w.passlens",
        "export m.mlir -o /dev/stdout >> hard", "export m.mlir --load-pass-plugin p.so -o p.so",
        ("export m.mlir --pipeline transform-preload-library{transform-library-paths=script.mlir} "
         "-o script.mlir"),
        "run m.mlir --output m.mlir", "run m.mlir --input in.npy --output in.npy",
        "explain m.mlir -o m.mlir", "step m.mlir --reproducer m.mlir", "reduce m.mlir -o soft",
        "reduce m.mlir -o new --report m.mlir", "reduce m.mlir -o new --report ./new",
        "save w.passlens -o w.passlens"}) {
    const Outcome outcome = shellIn(scratch, QString("passlens ") + request);
    EXPECT_EQ(outcome.exitCode, 2) << request;
    EXPECT_THAT(outcome.err, Has("is the same file as")) << request;
    EXPECT_TRUE(filesIn(scratch.path()) == before) << request;
  }
}

TEST(Outputs, ADescriptorIsAddedToAndNeverReplaced) {
  const Scratch scratch;
  scratch.write("m.mlir", "module {\n}\n");
  shellIn(scratch, "echo earlier > out; passlens export m.mlir -o /dev/stdout >> out; "
                   "passlens export m.mlir -o /dev/fd/3 3>> out; "
                   "(echo one; passlens export m.mlir -o /dev/stdout; echo two) > shared");
  EXPECT_EQ(contentOf(scratch.filePath("out")), "earlier\nmodule {\n}\n\nmodule {\n}\n\n");
  EXPECT_EQ(contentOf(scratch.filePath("shared")), "one\nmodule {\n}\n\ntwo\n");
}

TEST(Outputs, TheInputsOfAReducedFileTakeNamesThatAreFree) {
  const Scratch scratch;
  scratch.write("m.mlir", R"(func.func @main(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
      %0 = tosa.log %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
      %1 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
      return %1 : tensor<2x1xf32> })");
  scratch.write("bug.in0.npy", "mine");
  scratch.write("zeros.npy", npyOf(tensorFrom("2x3xf32: 0")));
  const Outcome outcome =
      shellIn(scratch, "passlens reduce m.mlir --input zeros.npy -o bug.mlir --json");
  EXPECT_EQ(contentOf(scratch.filePath("bug.in0.npy")), "mine");
  EXPECT_EQ(outcome.json("inputs").toArray(), QJsonArray{"./bug.in0-2.npy"});
  EXPECT_EQ(shellIn(scratch, "passlens blame bug.mlir --input bug.in0-2.npy").exitCode, 1);
}

TEST(Outputs, ASecondExportOfAllStepsRemovesOnlyWhatTheFirstWrote) {
  const Scratch scratch;
  scratch.write("m.mlir", example("lowering"));
  const auto exportAll = [&](const QString& options) {
    return shellIn(scratch, "passlens export m.mlir --all steps " + options);
  };
  const auto names = [&] { return filesIn(scratch.filePath("steps")).keys(); };
  exportAll("--pipeline cse,inline,sccp,symbol-dce");
  scratch.write("steps/09-mine.mlir", "mine");
  scratch.write("steps/03-sccp.mlir", "edited");
  EXPECT_EQ(exportAll("--pipeline cse --format dot").exitCode, 0);
  EXPECT_THAT(names(), ElementsAre("00-input.dot", "00-input.mlir", "01-cse.dot", "01-cse.mlir",
                                   "03-sccp.mlir", "09-mine.mlir"));
  EXPECT_EQ(exportAll("--pipeline tosa-to-linalg").exitCode, 0);
  EXPECT_THAT(names(), ElementsAre("00-input.dot", "00-input.mlir", "01-tosa-to-linalg.mlir",
                                   "03-sccp.mlir", "09-mine.mlir"));

  const auto before = filesIn(scratch.filePath("steps"));
  EXPECT_THAT(exportAll("--pipeline cse,cse,sccp").err, Has("'steps/03-sccp.mlir': it is there"));
  EXPECT_THAT(
      shellIn(scratch, "passlens export steps/01-tosa-to-linalg.mlir --pipeline cse --all steps")
          .err,
      Has("is the same file as the input"));
  EXPECT_TRUE(filesIn(scratch.filePath("steps")) == before);
  EXPECT_THAT(
      QDir(scratch.filePath("steps")).entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot),
      IsEmpty());
}

} // namespace passlens::test
