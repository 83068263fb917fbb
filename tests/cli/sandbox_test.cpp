#include "tests/support/c_calls.h"
#include "tests/support/events.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QProcess>

namespace passlens::test {
namespace {

/// A tool that leaves a child behind in a session of its own, whose id it writes to "child".
QString wrapperIn(const Scratch& scratch, const QByteArray& rest) {
  const QString path = scratch.write(
      "wrapper", "#!/bin/sh\nsetsid sleep 300 >/dev/null 2>&1 </dev/null &\necho $! > " +
                     scratch.filePath("child").toUtf8() + '\n' + rest);
  QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
  return path;
}

qint64 childIn(const Scratch& scratch) {
  return QFile::exists(scratch.filePath("child"))
             ? contentOf(scratch.filePath("child")).trimmed().toLongLong()
             : 0;
}

} // namespace

TEST(Sandbox, NoSubcommandLetsAModelMakeAFileOrStartAProgram) {
  const Scratch scratch;
  const QString marker = scratch.filePath("marker");
  for (const auto& [model, call] :
       {std::pair(modelCalling("creat", marker), "'" + marker + "'"),
        {modelCalling("system", "touch " + marker), "to start a program"}}) {
    for (const QStringList& request : {QStringList{"run"},
                                       {"blame"},
                                       {"profile"},
                                       {"compare", "--pipeline", "cse"},
                                       {"reduce", "-o", scratch.filePath("small.mlir")}}) {
      const Outcome outcome = runPasslens(request + QStringList{"-"}, model);
      EXPECT_EQ(outcome.exitCode, request[0] == "reduce" ? 1 : 3);
      EXPECT_THAT(outcome.out + outcome.err,
                  AllOf(Has("sandbox"), Has(call.toUtf8()), Has("--trust")));
      EXPECT_FALSE(QFile::exists(marker));
    }
    EXPECT_EQ(runPasslens({"run", "-", "--trust"}, model).exitCode, 0);
    EXPECT_TRUE(QFile::remove(marker));
  }
}

TEST(Sandbox, NorReadOrRemoveOneEvenBeforeMainRuns) {
  const Scratch scratch;
  const QString path = scratch.write("mine", "text");
  const QByteArray early = modelCalling("unlink", path).split('\n').mid(0, 2).join('\n') + R"(
      llvm.func @early() {
        %text = llvm.mlir.addressof @text : !llvm.ptr
        %zero = llvm.mlir.constant(0 : i32) : i32
        %status = llvm.call @unlink(%text, %zero) : (!llvm.ptr, i32) -> i32
        llvm.return
      }
      llvm.mlir.global_ctors ctors = [@early], priorities = [0 : i32], data = [#llvm.zero]
      func.func @main(%x: f32) -> f32 { return %x : f32 })";
  for (const QByteArray& model :
       {modelCalling("open", path), modelCalling("unlink", path), early}) {
    EXPECT_THAT(runPasslens({"run", "-", "--at", "0"}, model).err,
                AllOf(Has("sandbox"), Has(path.toUtf8())));
    EXPECT_EQ(contentOf(path), "text");
  }
}

TEST(Sandbox, AModelMayAllocateStartAThreadAndPrint) {
  const Outcome outcome = runPasslens({"run", "-", "--at", "0"}, R"(
      llvm.mlir.global internal constant @text("from a thread\00")
      llvm.func @puts(!llvm.ptr) -> i32
      llvm.func @malloc(i64) -> !llvm.ptr
      llvm.func @pthread_create(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
      llvm.func @pthread_join(i64, !llvm.ptr) -> i32
      llvm.func @work(%text: !llvm.ptr) -> !llvm.ptr {
        %status = llvm.call @puts(%text) : (!llvm.ptr) -> i32
        llvm.return %text : !llvm.ptr
      }
      func.func @main() -> i32 {
        %size = llvm.mlir.constant(100000000 : i64) : i64
        %thread = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
        %null = llvm.mlir.zero : !llvm.ptr
        %work = llvm.mlir.addressof @work : !llvm.ptr
        %text = llvm.mlir.addressof @text : !llvm.ptr
        %made = llvm.call @pthread_create(%thread, %null, %work, %text)
            : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
        %id = llvm.load %thread : !llvm.ptr -> i64
        %joined = llvm.call @pthread_join(%id, %null) : (i64, !llvm.ptr) -> i32
        return %made : i32
      })");
  EXPECT_EQ(outcome.exitCode, 0) << outcome.err.toStdString();
  EXPECT_THAT(outcome.out, Has("from a thread"));
}

TEST(Sandbox, WhatIsPrintedCountsAsMemory) {
  const Outcome outcome =
      runPasslens({"run", "-", "--at", "0", "--memory-limit", "200", "--json"},
                  "func.func @main() {\ncf.br ^again\n^again: vector.print str \"" +
                      QByteArray(4000, '.') + "\"\ncf.br ^again }");
  EXPECT_EQ(outcome.exitCode, 3);
  EXPECT_THAT(outcome.json("error").toString(),
              Has("200 MB of memory, most of it for what it printed"));
}

TEST(Sandbox, AToolsChildrenEndWithItHoweverItEnds) {
  for (const char* rest : {"exec " MLIR_OPT " \"$@\"", "wait"}) {
    const Scratch scratch;
    runPasslens({"step", "-", "--pipeline", "cse", "--opt-tool", wrapperIn(scratch, rest),
                 "--timeout", rest == QByteArray("wait") ? "1" : "60"},
                "module {}");
    ASSERT_GT(childIn(scratch), 0);
    EXPECT_TRUE(eventually([&] { return !isAlive(childIn(scratch)); })) << rest;
  }
  const Scratch scratch;
  QProcess program;
  program.start(passlensPath(), {"step", scratch.write("m.mlir", "module {}"), "--opt-tool",
                                 wrapperIn(scratch, "wait")});
  ASSERT_TRUE(eventually([&] { return childIn(scratch) > 0; }));
  program.kill();
  program.waitForFinished();
  EXPECT_TRUE(eventually([&] { return !isAlive(childIn(scratch)); }));
}

} // namespace passlens::test
