#include "core/model/opt_command.h"

#include "core/model/opt_spelling.h"

#include <QRegularExpression>

#include <optional>

namespace passlens {
namespace {

/// The words of each command of a shell pipe. QProcess::splitCommand knows no single quotes, and
/// wordexp would expand variables and patterns.
Result<QList<QStringList>> splitShellWords(QString text) {
  static const QRegularExpression continuation(R"(\\[ \t\r]*\n(\s*//\s*RUN:)?)");
  text.replace(continuation, " ");
  QList<QStringList> commands{{}};
  QString word;
  QChar quote;
  const auto endWord = [&] {
    if (!word.isEmpty())
      commands.last() += std::exchange(word, {});
  };
  for (qsizetype at = 0; at < text.size(); ++at) {
    const QChar letter = text[at];
    if (letter == '\\' && quote != '\'' && at + 1 < text.size()) {
      word += text[++at];
    } else if (quote.isNull() ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote.isNull() ? letter : QChar();
    } else if (quote.isNull() && (letter.isSpace() || letter == '|')) {
      endWord();
      if (letter == '|')
        commands += QStringList();
    } else {
      word += letter;
    }
  }
  if (!quote.isNull())
    return Error{QString("the command has a %1 that is never closed").arg(quote)};
  endWord();
  return commands;
}

QString quotedForShell(QString word) {
  static const QRegularExpression plain(R"(\A[\w./+-]+\z)");
  return plain.match(word).hasMatch() ? word : '\'' + word.replace("'", R"('\'')") + '\'';
}

QString optOn(const QString& file, const QStringList& tool) {
  QStringList words;
  for (const QString& word : tool + QStringList{file.startsWith('-') ? "./" + file : file})
    words += quotedForShell(word);
  return words.join(' ');
}

Result<> readFlags(const QStringList& words, const std::function<bool(const QString&)>& isPass,
                   OptCommand& command) {
  static const QRegularExpression flagForm("^--?([^=]+)(?:=(.*))?$",
                                           QRegularExpression::DotMatchesEverythingOption);
  for (qsizetype at = 0; at < words.size(); ++at) {
    const auto flag = flagForm.match(words[at]);
    const QString name = flag.captured(1);
    QString value = flag.captured(2);
    if (!flag.hasMatch() || name == "o")
      continue;
    const bool isPipeline = name == "pass-pipeline" || name == "p";
    if (isPipeline && value.isNull())
      value = words.value(++at);
    const auto parsed = parsePipeline(isPipeline ? value : name + '{' + value + '}');
    if (isPipeline && !parsed)
      return parsed.error();
    // A test pass is kept, so that the user is told why it cannot run.
    if (isPipeline || (parsed && parsed->passes.size() == 1 &&
                       (isPass(parsed->passes.first().name) || name.startsWith("test-"))))
      command.pipeline.passes += parsed->passes;
    else
      command.ignoredFlags += words[at];
  }
  return {};
}

} // namespace

Result<OptCommand> parseOptCommand(const QString& text,
                                   const std::function<bool(const QString&)>& isPass) {
  static const QRegularExpression hasFlag(R"((^|\s)['"]?--?[a-z])");
  if (!text.contains(hasFlag)) {
    auto pipeline = parsePipeline(text);
    if (!pipeline)
      return pipeline.error();
    if (text.trimmed().isEmpty())
      return Error{"there is no text to read passes from"};
    return OptCommand{*pipeline};
  }
  const auto commands = splitShellWords(text);
  if (!commands)
    return commands.error();
  static const QRegularExpression optTool(R"(opt(-\d+)?(\.exe)?$)");
  OptCommand command;
  for (const QStringList& words : *commands) {
    if (commands->size() > 1 && words.filter(optTool).isEmpty())
      continue;
    if (auto read = readFlags(words, isPass, command); !read)
      return read.error();
  }
  if (command.pipeline.passes.isEmpty())
    return Error{"the command names no pass that MLIR has"};
  return command;
}

QString optCommandOf(const QString& file, const QList<PassSpec>& passes, const QStringList& tool) {
  return optOn(file, tool) + " --pass-pipeline=" + quotedForShell(optPipelineOf(passes));
}

QString reproducerCommandOf(const QString& file, const QStringList& tool) {
  return optOn(file, tool) + " --run-reproducer";
}

QStringList optToolFor(const LoadOptions& options, const Reading& reading) {
  QStringList words =
      QStringList{options.optTool.isEmpty() ? "mlir-opt-22" : options.optTool} + options.optFlags();
  if (!reading.unknownDialects.isEmpty())
    words += "--allow-unregistered-dialect";
  return words;
}

} // namespace passlens
