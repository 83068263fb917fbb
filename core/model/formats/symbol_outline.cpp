#include "core/model/formats/symbol_outline.h"

#include "core/model/common/size_limits.h"
#include "core/model/formats/sketch.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QHash>

namespace passlens {
namespace {

/// Finds the symbol of an op in generic form.
std::string_view symbolAttributeIn(std::string_view line) {
  constexpr std::string_view key = "sym_name = \"";
  const size_t start = line.find(key);
  if (start == std::string_view::npos)
    return {};
  line.remove_prefix(start + key.size());
  return line.substr(0, line.find('"'));
}

bool startsWithName(std::string_view line) {
  return std::isalpha(static_cast<unsigned char>(line[0])) != 0 || line[0] == '"' || line[0] == '_';
}

} // namespace

OutlinedOp outlinedOpOf(std::string_view text) {
  const std::string_view first = text.substr(0, text.find('\n'));
  const std::vector<Token> tokens = tokenize(first.substr(0, 4096));
  OutlinedOp op{.text = text};
  if (tokens.empty())
    return op;
  if (const std::string_view name = tokens[0].text; name.starts_with('"')) {
    op.name = name.substr(1, name.size() - 2);
    op.symbol = symbolAttributeIn(first);
    if (op.symbol.empty())
      op.symbol = symbolAttributeIn(text.substr(text.rfind('\n') + 1));
    return op;
  }
  op.name = fullOpName(tokens[0].text);
  const auto symbol = std::find_if(tokens.begin() + 1, tokens.end(), [](const Token& token) {
    return token.kind != TokenKind::Word && token.kind != TokenKind::String;
  });
  if (symbol != tokens.end() && symbol->kind == TokenKind::Symbol)
    op.symbol = symbol->text.starts_with("@\"") ? symbol->text.substr(2, symbol->text.size() - 3)
                                                : symbol->text.substr(1);
  return op;
}

bool isFunctionName(std::string_view opName) {
  return opName.ends_with("func") || opName.ends_with(".initializer") ||
         opName.ends_with(".named_sequence") || opName == "hw.module";
}

std::vector<OutlinedOp> symbolOutlineOf(std::string_view text) {
  struct Open {
    int op;
    size_t indent;
    bool isFunction;
  };
  std::vector<OutlinedOp> ops;
  std::vector<Open> open;
  const char* lastEnd = text.data();
  const auto closeFrom = [&](size_t indent) {
    for (; !open.empty() && open.back().indent >= indent; open.pop_back()) {
      OutlinedOp& op = ops[open.back().op];
      op.text = {std::to_address(op.text.begin()), lastEnd};
      if (op.symbol.empty())
        op.symbol = outlinedOpOf(op.text).symbol;
    }
  };
  for (int number = 0; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const size_t indent = line.find_first_not_of(" \t\r");
    if (indent == std::string_view::npos)
      continue;
    if (line.starts_with("{-#"))
      break;
    // A closing brace or a label stands as deep as the op that it belongs to.
    const bool continues = std::string_view("})]^").find(line[indent]) != std::string_view::npos;
    closeFrom(continues ? indent + 1 : indent);
    if (startsWithName(line.substr(indent)) && (open.empty() || !open.back().isFunction) &&
        open.size() < most::nesting) {
      OutlinedOp& op = ops.emplace_back(outlinedOpOf(line));
      op.line = number;
      op.parent = open.empty() ? -1 : open.back().op;
      open.push_back({static_cast<int>(ops.size()) - 1, indent, isFunctionName(op.name)});
    }
    lastEnd = line.data() + line.size();
  }
  closeFrom(0);
  return ops;
}

QString scopeWithin(const QString& outer, const OutlinedOp& op) {
  const QString own =
      op.symbol.empty() ? QString::fromStdString(op.name) : '@' + stringOf(op.symbol);
  const QString named =
      outer.section("::", -1).startsWith('@') ? outer : outer.section("::", 0, -2);
  return named.isEmpty() ? own : named + "::" + own;
}

QStringList scopesOf(const std::vector<OutlinedOp>& outline) {
  const bool hasTopModule = std::ranges::count(outline, -1, &OutlinedOp::parent) == 1 &&
                            outline[0].name == "builtin.module";
  QStringList scopes;
  for (const OutlinedOp& op : outline)
    scopes += op.parent < 0 && hasTopModule ? QString() : scopeWithin(scopes.value(op.parent), op);
  return scopes;
}

bool picksScope(const QString& name, const QString& scope) {
  return name.startsWith("::") ? scope == name.sliced(2)
                               : scope == name || scope.endsWith("::" + name);
}

std::optional<OutlinedOp> findScope(std::string_view text, const QString& name) {
  const std::vector<OutlinedOp> outline = symbolOutlineOf(text);
  const QStringList scopes = scopesOf(outline);
  std::optional<OutlinedOp> found;
  for (qsizetype index = 0; index < scopes.size(); ++index)
    if (picksScope(name, scopes[index]) &&
        (!found || (!isFunctionName(found->name) && isFunctionName(outline[index].name))))
      found = outline[index];
  return found;
}

QStringList functionNamesIn(std::string_view text) {
  const std::vector<OutlinedOp> outline = symbolOutlineOf(text);
  const QStringList scopes = scopesOf(outline);
  QStringList names;
  QHash<QString, int> uses;
  for (qsizetype index = 0; index < scopes.size(); ++index) {
    if (const OutlinedOp& op = outline[index]; isFunctionName(op.name) && !op.symbol.empty() &&
                                               op.text.find('\n') != std::string_view::npos) {
      names += scopes[index];
      ++uses[scopes[index].section("::", -1)];
    }
  }
  for (QString& name : names)
    name = uses[name.section("::", -1)] == 1 ? name.section("::", -1) : "::" + name;
  return names;
}

} // namespace passlens
