#include "core/model/pipeline/opt_command.h"

#include "core/model/pipeline/opt_spelling.h"

#include <QRegularExpression>

#include <optional>

namespace passlens {
namespace {

QString optOn(const QString& file, const QStringList& tool) {
  return joinedForShell(tool + QStringList{file.startsWith('-') ? "./" + file : file});
}

/// Whether the text has a command-line flag outside the braces of a pass's options.
bool hasFlag(QString text) {
  static const QRegularExpression options(R"(\{(?:[^{}]++|(?R))*+\})");
  static const QRegularExpression flag(R"((^|\s)['"]?--?[a-zA-Z])");
  return text.remove(options).contains(flag);
}

/// The program of a command that stands alone is taken to be like mlir-opt, whatever its name.
QString soleProgramOf(const QList<ShellPipe>& pipes) {
  static const QRegularExpression llvmOpt(R"((^|/)opt(-\d+)?$)");
  const QString program = pipes.size() == 1 && pipes[0].size() == 1 ? pipes[0][0].words[0] : "";
  const bool isWrapper = pipes.size() == 1 && OptScript().read(pipes[0]).has_value();
  return program.contains(llvmOpt) || isWrapper ? "" : program;
}

} // namespace

Result<OptCommand> parseOptCommand(const QString& text) {
  static const QRegularExpression prompt(R"(^\s*(\$ |//\s*RUN:))",
                                         QRegularExpression::MultilineOption);
  if (!hasFlag(text)) {
    const auto pipeline = parsePipeline(text);
    return pipeline ? Result<OptCommand>({*pipeline}) : pipeline.error();
  }
  auto pipes = splitShellText(QString(text).remove(prompt));
  if (!pipes)
    return pipes.error();
  if (!pipes->isEmpty() && pipes->first().first().words.first().startsWith('-'))
    pipes->first().first().words.prepend("mlir-opt");
  OptScript script({}, soleProgramOf(*pipes));
  std::optional<Result<OptCommand>> found;
  for (const ShellPipe& pipe : *pipes) {
    const auto outcome = script.read(pipe);
    if (outcome && found && !outcome->isSequel)
      return Error{"these commands are separate pipelines; give one of them"};
    if (outcome)
      found = outcome->command;
  }
  return found.value_or(Error{"the command names no pass for a program like mlir-opt"});
}

QString optCommandOf(const QString& file, const QList<PassSpec>& passes, const QStringList& tool) {
  return optOn(file, tool) + " --pass-pipeline=" + quotedForShell(optPipelineOf(passes));
}

QString reproducerCommandOf(const QString& file, const QStringList& tool) {
  return optOn(file, tool) + " --run-reproducer";
}

QStringList optToolFor(const LoadOptions& options, const InputInfo& inputInfo) {
  QStringList words =
      QStringList{options.optTool.isEmpty() ? "mlir-opt-22" : options.optTool} + options.optFlags();
  if (!inputInfo.unknownDialects.isEmpty())
    words += "--allow-unregistered-dialect";
  return words;
}

} // namespace passlens
