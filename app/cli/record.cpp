#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/client/files/files.h"
#include "core/client/files/outputs.h"
#include "core/os/record_command.h"

#include <QDir>
#include <QTemporaryFile>

namespace passlens::cli {
namespace {

struct RecordRequest {
  std::string output;
  std::vector<std::string> command;
};

Error whyNothingWasSeen(const QString& program, int exitCode) {
  const os::MlirLinkage linkage = os::mlirLinkageOf(program);
  const QString ways = "call passlens::record(passManager) in it, or open the log that "
                       "--mlir-print-ir-after-all gives";
  if (exitCode != 0 && !linkage.isStatic)
    return {
        QString("%1 ended with exit code %2 before any pass was seen").arg(program).arg(exitCode)};
  if (linkage.library == MLIR_SONAME)
    return {program + " ran no pass, or its libMLIR was built with assertions; in that case, " +
            ways};
  if (linkage.isStatic || !linkage.library.isEmpty())
    return {QString("%1 %2, so it cannot be watched from outside; %3")
                .arg(program,
                     linkage.isStatic ? "has MLIR linked in statically"
                                      : "links " + linkage.library + " and not " MLIR_SONAME,
                     ways)};
  return {QString("neither %1 nor a program that it started ran a pass of the shared " MLIR_SONAME
                  ". If it has another MLIR, or loads it as a module, %2")
              .arg(program, ways)};
}

int runRecord(const RecordRequest& request) {
  const QString path = QString::fromStdString(request.output);
  os::CommandToRecord command{.folder = QDir::currentPath()};
  for (const std::string& word : request.command)
    command.words += QString::fromStdString(word);
  if (isStream(path))
    return fail({"the compiler keeps standard output, so a recording needs a file"});
  for (const QString& word : command.words)
    if (word == path || !checkOutputs({path}, {word}))
      return fail({QString("the recording would replace '%1', which the command names").arg(word)});
  // The file that is there stays until there is a recording to replace it with.
  QTemporaryFile growing(QFileInfo(path).absoluteFilePath() + ".XXXXXX");
  if (!growing.open())
    return fail(cannot("write", path, growing.errorString()));
  const auto recorded = os::recordCommand(command, growing);
  if (!recorded)
    return fail(recorded.error());
  if (!recorded->hasPasses)
    return fail(whyNothingWasSeen(command.words[0], recorded->exitCode));
  growing.seek(0);
  const Result<> written = writeFile(path, growing.readAll());
  return written ? recorded->exitCode : fail(written.error());
}

} // namespace

Action declareRecord(CLI::App& command) {
  const auto request = std::make_shared<RecordRequest>();
  command.add_option("-o,--output", request->output, "The recording")
      ->type_name("RUN.plrec")
      ->required();
  command.add_option("COMMAND", request->command, "The compiler and its arguments, after --")
      ->required()
      ->type_name("");
  return {[request] { return runRecord(*request); }};
}

} // namespace passlens::cli
