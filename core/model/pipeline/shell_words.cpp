#include "core/model/pipeline/shell_words.h"

#include <QRegularExpression>

namespace passlens {
namespace {

QString unquoted(const QString& word) {
  QString text;
  QChar quote;
  for (qsizetype at = 0; at < word.size(); ++at) {
    const QChar letter = word[at];
    if (letter == '\\' && quote != '\'' && at + 1 < word.size())
      text += word[++at];
    else if (quote.isNull() ? letter == '\'' || letter == '"' : letter == quote)
      quote = quote.isNull() ? letter : QChar();
    else
      text += letter;
  }
  return text;
}

} // namespace

Result<QList<ShellPipe>> splitShellText(QString text) {
  // People paste flags on lines of their own, with or without the backslash.
  static const QRegularExpression continuation(R"(\\[ \t\r]*\n(\s*//\s*RUN:)?|\n(?=\s*+[-|]))");
  static const QRegularExpression token(
      R"((?<copy>\d?>&\d)|(?<redirection>[\d&]?>>?|<)|(?<end>&&|\|\||[;&\n])|(?<pipe>\|&?\s*)|)"
      R"((?<word>(?:[^\s|&;<>'"\\]++|\\.?|'[^']*+'|"(?:[^"\\]++|\\.)*+")++)|(?<quote>['"]))",
      QRegularExpression::DotMatchesEverythingOption);
  text.replace(continuation, " ");
  QList<ShellPipe> pipes{{ShellCommand()}};
  QString redirection;
  for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
    ShellCommand& command = pipes.last().last();
    const QString word = unquoted(match.captured("word"));
    const QString target = std::exchange(redirection, match.captured("redirection"));
    if (match.hasCaptured("quote"))
      return Error{QString("the command has a %1 that is never closed").arg(match.captured())};
    if (match.hasCaptured("end"))
      pipes += ShellPipe{ShellCommand()};
    else if (match.hasCaptured("pipe"))
      pipes.last() += ShellCommand();
    else if (target == "<")
      command.input = word;
    else if (!target.isEmpty() && !target.startsWith('2'))
      command.output = word;
    else if (target.isEmpty() && !word.isEmpty())
      command.words += word;
  }
  pipes.removeIf([](const ShellPipe& pipe) { return pipe.first().words.isEmpty(); });
  return pipes;
}

Result<QStringList> wordsOfCommand(const QString& command) {
  const auto pipes = splitShellText(command);
  if (!pipes)
    return pipes.error();
  if (pipes->size() != 1 || pipes->first().size() != 1 || pipes->first()[0].words.isEmpty() ||
      !(pipes->first()[0].input + pipes->first()[0].output).isEmpty())
    return Error{"this must be one command, since no shell runs it; put pipes and redirections "
                 "into a script"};
  return pipes->first()[0].words;
}

QString joinedForShell(QStringList words) {
  for (QString& word : words)
    word = quotedForShell(word);
  return words.join(' ');
}

QString quotedForShell(QString word) {
  static const QRegularExpression plain(R"(\A[\w./+-]+\z)");
  return plain.match(word).hasMatch() ? word : '\'' + word.replace("'", R"('\'')") + '\'';
}

} // namespace passlens
