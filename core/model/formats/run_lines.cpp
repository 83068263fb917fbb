#include "core/model/formats/run_lines.h"

#include "core/model/pipeline/opt_script.h"
#include "core/model/text/page.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace passlens {
namespace {

constexpr qsizetype longestCommand = 256 << 10;

/// A lit directive, joined with its continuation lines.
struct Directive {
  int line = 0;
  QString keyword;
  QString text;
};

QList<Directive> directivesOf(std::string_view text) {
  static const QRegularExpression start(R"(^\s*//\s*(RUN|DEFINE|REDEFINE):)");
  QList<Directive> directives;
  bool goesOn = false;
  for (int number = 0; const std::string_view line : splitLines(text)) {
    ++number;
    const auto match = start.match(stringOf(line.substr(0, 200)));
    if (!match.hasMatch())
      continue;
    if (!goesOn || directives.last().keyword != match.captured(1))
      directives += {number, match.captured(1)};
    const QString rest =
        stringOf(line.substr(0, 2 * longestCommand)).sliced(match.capturedEnd()).trimmed();
    goesOn = rest.endsWith('\\');
    directives.last().text += ' ' + rest.chopped(goesOn ? 1 : 0);
  }
  return directives;
}

Result<QString> expanded(QString command, const QHash<QString, QString>& definitions) {
  static const QRegularExpression name(R"(%\{[\w:-]+\})");
  constexpr int deepest = 64;
  for (int depth = 0; depth < deepest && command.size() <= longestCommand; ++depth) {
    QString next;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& use : name.globalMatch(command)) {
      if (!definitions.contains(use.captured()) || next.size() > longestCommand)
        continue;
      next += command.sliced(copied, use.capturedStart() - copied) + definitions[use.captured()];
      copied = use.capturedEnd();
    }
    if (copied == 0)
      return command;
    command = next + command.sliced(copied);
  }
  return Error{"with its DEFINEs put in, it is endless or over the limit of 256 KiB"};
}

/// Puts the paths of the test and of its folder into the passes' options.
Result<Pipeline> withPaths(Pipeline pipeline, const QString& fileName) {
  static const QRegularExpression self(R"(%/?s\b)");
  static const QRegularExpression folder(R"(%/?[Sp]\b)");
  static const QRegularExpression other(R"(%(?!/?[sSp]\b)(\{[^}]*\}?|/?\w+))");
  for (PassSpec& pass : pipeline.passes) {
    if (const auto unknown = other.match(textOf(pass)); unknown.hasMatch())
      return Error{QString("it has %1, which only lit can put in").arg(unknown.captured())};
    pass.options.replace(self, fileName).replace(folder, QFileInfo(fileName).path());
  }
  return pipeline;
}

/// Returns nothing unless the tool's output, and only that, goes straight into `FileCheck %s`.
std::optional<QStringList> checkFlagsOf(const QString& command, const ShellPipe& pipe) {
  static const QRegularExpression fileCheck(R"((^|/)FileCheck(-\d+)?$)");
  static const QRegularExpression tool(R"(opt(-\d+)?$)");
  QStringList words = pipe.last().words;
  if (pipe.size() < 2 || !words.value(0).contains(fileCheck) ||
      !pipe[pipe.size() - 2].words.value(0).contains(tool) || !words.removeOne("%s") ||
      command.contains("2>&1") || command.contains("|&"))
    return std::nullopt;
  return words.sliced(1);
}

} // namespace

QList<RunLine> runLinesOf(const QByteArray& text, const QString& fileName, const QString& optTool) {
  static const QRegularExpression definition(R"(^\s*(%\{[\w:-]+\})\s*=\s*(.*)$)");
  if (viewOf(text).find("RUN:") == std::string_view::npos)
    return {};
  QList<RunLine> runLines;
  QHash<QString, QString> definitions;
  OptScript script("%s", optTool);
  const auto add = [&](int line, const Result<Pipeline>& pipeline) {
    runLines += pipeline ? RunLine{line, *pipeline} : RunLine{line, {}, pipeline.error().message};
  };
  for (const Directive& directive : directivesOf(viewOf(text))) {
    if (directive.keyword != "RUN") {
      if (const auto match = definition.match(directive.text); match.hasMatch())
        definitions[match.captured(1)] = match.captured(2).trimmed();
      continue;
    }
    const auto command = expanded(directive.text, definitions);
    const auto pipes = command ? splitShellText(*command) : command.error();
    if (!pipes)
      add(directive.line, pipes.error());
    for (const ShellPipe& pipe : pipes ? *pipes : QList<ShellPipe>()) {
      const auto outcome = script.read(pipe);
      if (!outcome)
        continue;
      add(directive.line, outcome->command ? withPaths(outcome->command->pipeline, fileName)
                                           : outcome->command.error());
      if (!outcome->command)
        continue;
      runLines.last().checkFlags = checkFlagsOf(*command, pipe);
      runLines.last().optFlags = outcome->command->ignoredFlags;
    }
  }
  return runLines;
}

} // namespace passlens
