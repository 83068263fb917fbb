#include "core/model/log/dumps.h"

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

void findFile(Dump& dump, std::string_view text) {
  text = text.substr(0, findIn(text, '\n' + std::string(compilationMark)));
  dump.ir = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// Sets a dump's IR: aliases, one op, and the aliases and resources after it.
void findIr(Dump& dump, std::string_view text) {
  const char* opStart = nullptr;
  const char* start = nullptr;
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
      if (opStart || (start && !isOp))
        break;
      opStart = isOp ? line.data() : nullptr;
    } else if (dump.openBraces == 0 && !tokens.empty()) {
      // After a blank line, an alias starts something else, such as the compiler's result.
      if (opStart && dump.blankLinesAfter > (definesAlias(tokens) ? 0 : 1))
        break;
      dump.hasAliases = true;
    }
    if (!start && !opStart && !definesAlias(tokens)) {
      ++dump.line;
      continue;
    }
    start = start ? start : line.data();
    dump.openBraces = std::max(0, dump.openBraces + braceBalance(tokens));
    dump.blankLinesAfter = tokens.empty() ? dump.blankLinesAfter + 1 : 0;
    if (!tokens.empty())
      dump.ir = {start, line.data() + line.size()};
  }
  if (opStart)
    dump.op = outlinedOpOf({opStart, dump.ir.end()});
  else
    dump.ir = {};
}

} // namespace

std::optional<DumpHeader> dumpHeaderOf(std::string_view line) {
  if (line.size() > 10'000 || line.find("IR Dump ") == std::string_view::npos)
    return std::nullopt;
  // A header may follow output that has no line end, but not be in a comment or a string.
  static const QRegularExpression header(
      R"(^(?:(?!//)[^"])*// (?:-----// |\*\*\* )IR Dump (After|Before|Of) (.+?)( Failed)?)"
      R"((?: \(([^\s']*)\)|: ([^\s{]+)(?:\{(.*)\})?)?)"
      R"((?: \('([^']+)' operation(?:: @(.*))?\))?(?: //----- //| \*\*\*)\s*$)");
  const auto match = header.match(stringOf(line));
  if (!match.hasMatch())
    return std::nullopt;
  const QString flag = match.captured(4) + match.captured(5);
  const PassSpec pass{flag.isEmpty() ? match.captured(2) : flag, match.captured(6).trimmed()};
  return DumpHeader{match.captured(1) == "Before",
                    !match.captured(3).isEmpty(),
                    match.captured(1) == "Of",
                    pass,
                    match.captured(7),
                    match.captured(8)};
}

QByteArray headerOfFile(const QString& name) {
  return "// -----// IR Dump Of " + name.simplified().toUtf8() + " //----- //\n";
}

QByteArray Dump::text() const {
  return QByteArrayView(ir).toByteArray() + '\n' + QByteArray("}\n").repeated(openBraces);
}

PassSpec anchorOf(const Dump& dump) {
  const std::string anchor = dump.header.anchor.toStdString();
  const std::string symbol = dump.header.symbol.toStdString();
  if (anchor.empty() || (anchor == dump.op.name && symbol == dump.op.symbol))
    return {};
  const std::vector<OutlinedOp> outline = symbolOutlineOf(dump.ir);
  const auto isNamed = [&](const OutlinedOp& op) {
    return op.name == anchor && op.symbol == symbol;
  };
  if (std::ranges::count_if(outline, isNamed) != 1)
    return {.nesting = {dump.header.anchor}};
  const auto found = std::ranges::find_if(outline, isNamed) - outline.begin();
  PassSpec place{.scope = scopesOf(outline)[found]};
  for (auto op = found; outline[op].parent >= 0; op = outline[op].parent)
    place.nesting.prepend(QString::fromStdString(outline[op].name));
  return place;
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
      (log.dumps.back().header.isOfFile ? findFile : findIr)(log.dumps.back(), body);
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
