#include "core/model/formats/lit_test.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QHash>

namespace passlens {
namespace {

/// FileCheck gives `{{` and `[[` a meaning.
QByteArray escaped(std::string_view text) {
  QByteArray pattern;
  for (; !text.empty(); text.remove_prefix(1))
    pattern += text.starts_with("[[") ? QByteArrayView(R"({{\[}})")
               : text.starts_with("{{") || text.starts_with("{[[")
                   ? QByteArrayView("{{[{]}}")
                   : QByteArrayView(text.substr(0, 1));
  return pattern;
}

class CheckWriter {
public:
  QByteArray patternOf(std::string_view line) {
    constexpr size_t longestString = 200;
    if (line.find(".func ") != std::string_view::npos)
      variables_.clear();
    const std::vector<Token> tokens = tokenize(line);
    const size_t equals =
        !tokens.empty() && tokens[0].kind == TokenKind::Value ? line.find(" = ") : 0;
    QByteArray pattern;
    size_t copied = std::min(line.find_first_not_of(' '), line.size());
    for (const Token& token : tokens) {
      const bool isLong = token.kind == TokenKind::String && token.text.size() > longestString;
      if (token.kind != TokenKind::Value && !isLong)
        continue;
      const auto start = static_cast<size_t>(token.text.data() - line.data());
      const std::string_view name = token.text.substr(0, token.text.find_first_of("#:"));
      pattern += escaped(line.substr(copied, start - copied)) +
                 (isLong ? "\"{{.*}}\"" : variableFor(name, start < equals));
      copied = start + (isLong ? token.text.size() : name.size());
    }
    return pattern + escaped(line.substr(copied));
  }

private:
  QByteArray variableFor(std::string_view name, bool isDefinition) {
    QByteArray& variable = variables_[QByteArrayView(name).toByteArray()];
    if (!isDefinition && !variable.isEmpty())
      return "%[[" + variable + "]]";
    variable = "VAL_" + QByteArray::number(count_++);
    return "%[[" + variable + ":.*]]";
  }

  QHash<QByteArray, QByteArray> variables_;
  int count_ = 0;
};

} // namespace

QByteArray litTestOf(const QString& command, const QByteArray& input,
                     const std::optional<QByteArray>& output) {
  QByteArray test = "// RUN: " + command.toUtf8() + (output ? " | FileCheck %s\n\n" : "\n\n");
  CheckWriter writer;
  bool followsOn = false;
  for (const std::string_view line :
       output ? splitLines(viewOf(*output)) : std::vector<std::string_view>()) {
    // The resources at the end are weights.
    if (line.starts_with("{-#"))
      break;
    if (std::exchange(followsOn, !line.empty()) && !line.empty())
      test += "// CHECK-NEXT: " + writer.patternOf(line) + '\n';
    else if (!line.empty())
      test += "// CHECK:      " + writer.patternOf(line) + '\n';
  }
  return test + (output ? "\n" : "") + input.trimmed() + '\n';
}

} // namespace passlens
