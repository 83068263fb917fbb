#include "core/model/formats/dumps.h"

#include "core/model/text/tokens.h"

#include <QRegularExpression>

namespace passlens {
namespace {

bool definesAlias(const std::vector<Token>& tokens) {
  return tokens.size() > 2 && tokens[1].text == "=" &&
         (tokens[0].text.starts_with('#') || tokens[0].text.starts_with('!'));
}

/// Sets a dump's IR: aliases, one op, and the aliases and resources after it.
void findIr(Dump& dump, std::span<const std::string_view> lines) {
  const char* start = nullptr;
  bool hasOp = false;
  for (const std::string_view line : lines) {
    const std::vector<Token> tokens = tokenize(line);
    if (dump.openBraces == 0 && !tokens.empty() && !definesAlias(tokens) && line != "{-#") {
      const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
      const bool isOp = op != tokens.end() && (op->text == "module" || op->text == "func" ||
                                               !dialectOf(op->text).empty());
      if (hasOp || (start && !isOp))
        break;
      hasOp = isOp;
    }
    if (!start && !hasOp && !definesAlias(tokens)) {
      ++dump.line;
      continue;
    }
    start = start ? start : line.data();
    dump.openBraces = std::max(0, dump.openBraces + braceBalance(tokens));
    if (!tokens.empty())
      dump.ir = {start, line.data() + line.size()};
  }
  if (!hasOp)
    dump.ir = {};
}

} // namespace

std::optional<DumpHeader> dumpHeaderOf(std::string_view line) {
  if (line.size() > 10'000 || line.find("IR Dump ") == std::string_view::npos)
    return std::nullopt;
  // Output without a line end may stand before it; a comment or a string, as in a test, may not.
  static const QRegularExpression header(
      R"(^(?:(?!//)[^"])*// (?:-----// |\*\*\* )IR Dump (After|Before) (.+?)( Failed)?)"
      R"((?: \(([^\s']*)\)|: ([^\s{]+)(?:\{(.*)\})?)?)"
      R"((?: \('([^']+)' operation(?:: @(.*))?\))?(?: //----- //| \*\*\*)\s*$)");
  const auto match = header.match(QString::fromUtf8(QByteArrayView(line)));
  if (!match.hasMatch())
    return std::nullopt;
  const QString flag = match.captured(4) + match.captured(5);
  PassSpec pass{flag.isEmpty() ? match.captured(2) : flag, match.captured(6).trimmed()};
  if (const QString anchor = match.captured(7); !anchor.isEmpty() && anchor != "builtin.module")
    pass.nesting += anchor;
  return DumpHeader{match.captured(1) == "Before", !match.captured(3).isEmpty(), pass,
                    match.captured(8)};
}

Log readLog(std::string_view text) {
  Log log;
  if (text.find("IR Dump ") == std::string_view::npos)
    return {.lastOutput = text};
  const std::vector<std::string_view> lines = splitLines(text);
  std::vector<size_t> headers;
  for (size_t at = 0; at < lines.size(); ++at) {
    if (const auto header = dumpHeaderOf(lines[at])) {
      headers.push_back(at);
      log.dumps.push_back({.header = *header, .line = static_cast<int>(at) + 2});
    }
  }
  headers.push_back(lines.size());
  const char* consumed = text.data();
  for (size_t number = 0; Dump& dump : log.dumps) {
    const size_t at = headers[number++];
    dump.output = {consumed, lines[at].data() + lines[at].find("// ")};
    findIr(dump, std::span(lines).subspan(at + 1, headers[number] - at - 1));
    consumed =
        dump.ir.empty() ? lines[at].data() + lines[at].size() : dump.ir.data() + dump.ir.size();
  }
  log.lastOutput = {consumed, text.data() + text.size()};
  return log;
}

QList<Diagnostic> takeDiagnostics(QString& output, const QString& fileName) {
  static const QRegularExpression diagnostic(
      R"(^(\S[^\n]{0,1000}?):(\d+)(?::(\d+))?: (error|warning|remark|note): ([^\r\n]*)\r?\n?)"
      R"((?:[^\n]*\n *\^\r?(?:\n|\z))?)",
      QRegularExpression::MultilineOption);
  static const QStringList severities{"error", "warning", "remark", "note"};
  QList<Diagnostic> diagnostics;
  for (const QRegularExpressionMatch& match : diagnostic.globalMatch(output)) {
    Diagnostic found{
        static_cast<Severity>(severities.indexOf(match.captured(4))), {}, match.captured(5)};
    if (match.captured(1) == fileName)
      found.subject.source = {match.captured(2).toInt(), match.captured(3).toInt()};
    else if (match.captured(2) != "0")
      found.message += QString(" (%1:%2)").arg(match.captured(1), match.captured(2));
    diagnostics += found;
  }
  output = output.remove(diagnostic).trimmed();
  return diagnostics;
}

} // namespace passlens
