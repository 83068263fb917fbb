#include "core/model/formats/sketch.h"

#include "core/model/formats/result_types.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QHashFunctions>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <span>
#include <unordered_map>

// MLIR prints an op on a line of its own, results first, whatever the dialect. So a line that looks
// like one, directly inside a brace, starts an op and makes that brace a region. All other text
// belongs to the current op. A value that an op mentions before anything has defined it is an
// argument of the op's region if one follows, and otherwise a forward reference.

namespace passlens {
namespace {

constexpr size_t deepestRegion = 256;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

int numberIn(std::string_view digits) {
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

bool touches(const Token& left, const Token& right) {
  return left.text.data() + left.text.size() == right.text.data();
}

std::string_view unquoted(std::string_view text) {
  return text.size() >= 2 && text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

class Sketcher {
public:
  Sketch read(std::string_view text) {
    for (const std::string_view line : splitLines(text)) {
      ++line_;
      readLine(line);
    }
    while (!scopes_.empty())
      closeScope();
    for (Sketch::Op& op : sketch_.ops) {
      std::erase(op.operands, -1);
      std::erase(op.successors, -1);
    }
    return std::move(sketch_);
  }

private:
  struct Use {
    std::string_view name;
    int number;
    int op;
    size_t slot;
    /// The type is set if the use is written like an argument, as `%name: type`.
    std::string_view type;
  };
  struct Scope {
    /// The block is -1 until the brace turns out to be a region.
    int block = -1;
    /// The current op, followed by the state of parsing it.
    int op = -1;
    int openBrackets = 0;
    int openAngles = 0;
    ResultTypeReader types;
    /// The column at which the current op starts its line.
    size_t indent = 0;
    std::vector<Use> unknown;
    std::vector<Use> arguments;
    int regions = 0;
    /// Maps a name to the index of its first value and its number of values.
    std::unordered_map<std::string_view, std::pair<int, int>> values;
    std::unordered_map<std::string_view, int> labels;
    std::vector<Use> forward;
    std::vector<Use> jumps;
  };

  void readLine(std::string_view line) {
    std::vector<Token> tokens = tokenize(line);
    std::erase_if(tokens, [](const Token& token) { return token.kind == TokenKind::Comment; });
    if (tokens.empty())
      return;
    std::span<const Token> rest = tokens;
    const auto name = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
    if (scopes_.back().openBrackets == 0 && excessBraces_ == 0) {
      if (tokens[0].kind == TokenKind::Block && scopes_.size() > 1 && tokens.back().text == ":")
        return startBlock(tokens);
      if (name != tokens.end() && startsOp(tokens, name - tokens.begin(), line)) {
        startOp(rest.first(name - tokens.begin()), *name, line);
        rest = rest.subspan(name - tokens.begin() + 1);
      } else if (scopes_.size() == 1 &&
                 (line.starts_with('#') || line.starts_with('!') || line.starts_with("{-#"))) {
        finishOp();
      }
    }
    for (size_t at = 0; at < rest.size(); ++at)
      readToken(rest, at);
  }

  bool startsOp(const std::vector<Token>& tokens, size_t name, std::string_view line) const {
    const std::string_view text = tokens[name].text;
    if (name + 1 < tokens.size() && isOneOf(tokens[name + 1].text, {"=", ",", ":"}) && name == 0)
      return false;
    if (name > 0 || text.find('.') != std::string_view::npos ||
        isOneOf(text, {"module", "func", "return", "call", "call_indirect", "yield"}))
      return true;
    // A bare word is an op if it lines up with the op before. `case 1 {` and `do {` go on with one.
    const Scope& scope = scopes_.back();
    const bool opensRegionOfOp = tokens.back().text == "{" && tokens[1].kind != TokenKind::Symbol;
    return scopes_.size() > 1 &&
           (scope.op < 0 || (line.find_first_not_of(" \t") == scope.indent && !opensRegionOfOp));
  }

  int addValue(std::string_view name, std::string_view type) {
    sketch_.values.push_back({name, type});
    return static_cast<int>(sketch_.values.size()) - 1;
  }

  void addArgument(std::string_view name, std::string_view type) {
    Scope& scope = scopes_.back();
    if (scope.values.try_emplace(name, static_cast<int>(sketch_.values.size()), 1).second)
      sketch_.blocks[scope.block].arguments.push_back(addValue(name, type));
  }

  /// Starts a block in the innermost brace. Returns false if that brace belongs to no op.
  bool addBlock() {
    Scope& scope = scopes_.back();
    Scope& outer = scopes_[scopes_.size() - 2];
    if (outer.op < 0)
      return false;
    const bool isFirst = scope.block < 0;
    outer.regions += isFirst ? 1 : 0;
    scope.block = static_cast<int>(sketch_.blocks.size());
    sketch_.blocks.push_back({outer.op, outer.regions - 1});
    if (isFirst && !outer.unknown.empty())
      outer.arguments = std::exchange(outer.unknown, {});
    for (const Use& argument : isFirst ? outer.arguments : std::vector<Use>())
      addArgument(argument.name, argument.type);
    return true;
  }

  void startBlock(std::span<const Token> tokens) {
    finishOp();
    if (!addBlock())
      return;
    scopes_.back().labels[tokens[0].text] = scopes_.back().block;
    for (size_t at = 1; at < tokens.size(); ++at)
      if (tokens[at].kind == TokenKind::Value)
        addArgument(tokens[at].text, typeAfter(tokens, at));
  }

  /// Returns the type in `%name: type`. In a use, the colon has a space before it.
  static std::string_view typeAfter(std::span<const Token> tokens, size_t at) {
    const bool isTyped =
        at + 2 < tokens.size() && tokens[at + 1].text == ":" && touches(tokens[at], tokens[at + 1]);
    return isTyped ? wholeTypeAt(tokens, at + 2) : "";
  }

  void startOp(std::span<const Token> results, const Token& name, std::string_view line) {
    finishOp();
    if (scopes_.size() > 1 && scopes_.back().block < 0 && !addBlock())
      return;
    Scope& scope = scopes_.back();
    const size_t column = name.text.data() - line.data();
    Sketch::Op op{
        unquoted(name.text), {line_, static_cast<int>(column) + 1}, line_, line.substr(column)};
    op.block = scope.block;
    op.hash = std::hash<std::string>()(fullOpName(op.name));
    scope.indent = line.find_first_not_of(" \t");
    for (size_t at = 0; at < results.size(); ++at) {
      if (results[at].kind != TokenKind::Value)
        continue;
      const bool isGroup = at + 2 < results.size() && results[at + 1].text == ":";
      const int count = isGroup ? std::clamp(numberIn(results[at + 2].text), 1, 4096) : 1;
      scope.values[results[at].text] = {static_cast<int>(sketch_.values.size()), count};
      for (int number = 0; number < count; ++number)
        op.results.push_back(addValue(results[at].text, {}));
    }
    scope.op = static_cast<int>(sketch_.ops.size());
    sketch_.ops.push_back(std::move(op));
  }

  void finishOp() {
    Scope& scope = scopes_.back();
    if (scope.op < 0)
      return;
    const Sketch::Op& op = sketch_.ops[std::exchange(scope.op, -1)];
    for (size_t at = 0; const auto type : scope.types.typesOf(
                            fullOpName(op.name), op.results.size(), !op.operands.empty()))
      sketch_.values[op.results[at++]].type = type;
    std::ranges::copy(std::exchange(scope.unknown, {}), std::back_inserter(scope.forward));
    scope.types = {};
    scope.arguments.clear();
    scope.regions = scope.openAngles = 0;
  }

  /// Returns the innermost scope that has a current op. A dictionary's brace has none.
  Scope* currentScope() {
    for (size_t depth = scopes_.size(); depth-- > 0;)
      if (scopes_[depth].op >= 0)
        return &scopes_[depth];
    return nullptr;
  }

  void readToken(std::span<const Token> tokens, size_t at) {
    const Token& token = tokens[at];
    if (token.text == "}" && excessBraces_ > 0)
      --excessBraces_;
    else if (token.text == "}" && scopes_.size() > 1)
      closeScope();
    else if (isOneOf(token.text, {"(", "["}))
      ++scopes_.back().openBrackets;
    else if (isOneOf(token.text, {")", "]"}) && scopes_.back().openBrackets > 0)
      --scopes_.back().openBrackets;
    if (Scope* scope = currentScope())
      addToOp(*scope, tokens, at);
    if (token.text == "{" && scopes_.size() > deepestRegion)
      ++excessBraces_;
    else if (token.text == "{")
      scopes_.emplace_back();
  }

  /// Inside an attribute, MLIR may print `#llvm.tbaa_root<...>` as `<...>`, unless it has an alias.
  static bool isOptionalName(Scope& scope, std::span<const Token> tokens, size_t at) {
    const Token* previous = at > 0 ? &tokens[at - 1] : nullptr;
    if (tokens[at].text == "<" &&
        (scope.openAngles > 0 || (previous && previous->kind == TokenKind::Alias)))
      ++scope.openAngles;
    else if (tokens[at].text == ">" && scope.openAngles > 0 && previous && previous->text != "-")
      --scope.openAngles;
    return scope.openAngles > 0 && tokens[at].kind == TokenKind::Alias && at + 1 < tokens.size() &&
           tokens[at + 1].text == "<";
  }

  void addToOp(Scope& scope, std::span<const Token> tokens, size_t at) {
    const Token& token = tokens[at];
    Sketch::Op& op = sketch_.ops[scope.op];
    op.lastLine = line_;
    scope.types.read(tokens, at);
    if (!isOptionalName(scope, tokens, at))
      op.hash = qHashMulti(op.hash, keyOf(token));
    if (token.kind == TokenKind::Symbol && op.symbol.empty()) {
      op.symbol = unquoted(token.text.substr(1));
    } else if (token.text == "sym_name" && at + 2 < tokens.size()) {
      op.symbol = unquoted(tokens[at + 2].text);
    } else if (token.kind == TokenKind::Block) {
      scope.jumps.push_back({token.text, 0, scope.op, op.successors.size()});
      op.successors.push_back(-1);
    } else if (token.kind == TokenKind::Value) {
      const bool picks = at + 1 < tokens.size() && tokens[at + 1].kind == TokenKind::Alias;
      const Use use{token.text, picks ? numberIn(tokens[at + 1].text.substr(1)) : 0, scope.op,
                    op.operands.size(), typeAfter(tokens, at)};
      op.operands.push_back(-1);
      if (!std::ranges::any_of(std::views::reverse(scopes_),
                               [&](const Scope& outer) { return resolve(use, outer); }))
        scope.unknown.push_back(use);
    }
  }

  bool resolve(const Use& use, const Scope& scope) {
    const auto found = scope.values.find(use.name);
    if (found != scope.values.end())
      sketch_.ops[use.op].operands[use.slot] =
          found->second.first + std::clamp(use.number, 0, found->second.second - 1);
    return found != scope.values.end();
  }

  void closeScope() {
    finishOp();
    const Scope closed = std::move(scopes_.back());
    scopes_.pop_back();
    for (const Use& jump : closed.jumps)
      if (const auto label = closed.labels.find(jump.name); label != closed.labels.end())
        sketch_.ops[jump.op].successors[jump.slot] = label->second;
    for (const Use& use : closed.forward)
      if (!resolve(use, closed) && !scopes_.empty())
        scopes_.back().forward.push_back(use);
  }

  Sketch sketch_;
  std::vector<Scope> scopes_{1};
  int excessBraces_ = 0;
  int line_ = 0;
};

} // namespace

Sketch sketchOf(std::string_view text) {
  return Sketcher().read(text);
}

std::string fullOpName(std::string_view written) {
  const char* dialect = isOneOf(written, {"module", "unrealized_conversion_cast"}) ? "builtin."
                        : isOneOf(written, {"func", "return", "call", "call_indirect", "constant"})
                            ? "func."
                            : "";
  return dialect + std::string(written);
}

} // namespace passlens
