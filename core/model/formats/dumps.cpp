#include "core/model/formats/dumps.h"

#include "core/model/common/size_limits.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QRegularExpression>

#include <cstring>

// A log may have gigabytes, so it is searched for headers rather than read by lines. Under a
// header, the IR is the aliases and the one op that come first, and ends where that op's braces
// close. Whatever else lies between two dumps is the program's own output.

namespace passlens {
namespace {

bool definesAlias(const std::vector<Token>& tokens) {
  return tokens.size() > 2 && tokens[1].text == "=" &&
         (tokens[0].text.starts_with('#') || tokens[0].text.starts_with('!'));
}

std::string_view firstLineOf(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

std::string_view afterFirstLine(std::string_view text) {
  return text.substr(std::min(text.find('\n'), text.size() - 1) + 1);
}

size_t findIn(std::string_view text, std::string_view part) {
  // string_view::find is slower, since it stops at every match of the first character.
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

/// Sets a dump's IR: aliases, one op, and the aliases and resources after it.
void findIr(Dump& dump, std::string_view text) {
  const char* start = nullptr;
  bool hasOp = false;
  for (bool maySkip = true; !text.empty(); text = afterFirstLine(text)) {
    // The printer indents all of a region but its closing brace, so the search can skip to that.
    if (maySkip && dump.openBraces == 1 && text.starts_with(' ')) {
      const size_t end = findIn(text, "\n}");
      maySkip = end != std::string_view::npos;
      text.remove_prefix(maySkip ? end + 1 : 0);
    }
    const std::string_view line = firstLineOf(text);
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
  // A header may follow output that has no line end, but not be in a comment or a string.
  static const QRegularExpression header(
      R"(^(?:(?!//)[^"])*// (?:-----// |\*\*\* )IR Dump (After|Before) (.+?)( Failed)?)"
      R"((?: \(([^\s']*)\)|: ([^\s{]+)(?:\{(.*)\})?)?)"
      R"((?: \('([^']+)' operation(?:: @(.*))?\))?(?: //----- //| \*\*\*)\s*$)");
  const auto match = header.match(stringOf(line));
  if (!match.hasMatch())
    return std::nullopt;
  const QString flag = match.captured(4) + match.captured(5);
  PassSpec pass{flag.isEmpty() ? match.captured(2) : flag, match.captured(6).trimmed()};
  if (const QString anchor = match.captured(7); !anchor.isEmpty() && anchor != "builtin.module")
    pass.nesting += anchor;
  return DumpHeader{match.captured(1) == "Before", !match.captured(3).isEmpty(), pass,
                    match.captured(8)};
}

Log readLog(std::string_view text, const std::function<void()>& nowAndThen) {
  constexpr size_t stride = 16 << 20;
  Log log;
  const char* consumed = text.data();
  // These track the text after the latest header, and the line on which it starts.
  std::string_view body = text;
  int line = 1;
  const auto endDumpAt = [&](const char* end) {
    body = {body.begin(), end};
    if (!log.dumps.empty()) {
      findIr(log.dumps.back(), body);
      const std::string_view ir = log.dumps.back().ir;
      consumed = ir.empty() ? body.data() : ir.data() + ir.size();
    }
  };
  for (size_t at = 0, reported = 0; at < text.size() && std::ssize(log.dumps) <= most::dumps;) {
    if (at - reported >= stride && nowAndThen) {
      nowAndThen();
      reported = at;
    }
    const size_t found = findIn(text.substr(at, stride + 8), "IR Dump ");
    if (found == std::string_view::npos) {
      at += stride;
      continue;
    }
    const size_t lineStart = text.rfind('\n', at + found) + 1;
    const std::string_view rest = text.substr(lineStart);
    at = text.size() - afterFirstLine(rest).size();
    const auto header = dumpHeaderOf(firstLineOf(rest));
    if (!header)
      continue;
    endDumpAt(rest.data());
    line += static_cast<int>(QByteArrayView(body).count('\n')) + 1;
    log.dumps.push_back(
        {.header = *header, .line = line, .output = {consumed, rest.data() + rest.find("// ")}});
    body = text.substr(at);
  }
  endDumpAt(text.data() + text.size());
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
