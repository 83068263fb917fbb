// Names are scoped by braces. Results, block labels and block arguments are plainly definitions.
// The arguments of a custom op (`scf.for %i = ...`, `func.func @f(%x: ...)`) look like uses: a
// value that is not yet known, on a line that opens a region, is taken as defined for that region.
// Any other unknown name is a forward reference, and is resolved when a scope that has it closes.

#include "core/model/text/references.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <deque>
#include <memory_resource>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace passlens {
namespace {

/// Drops the attributes and types at the end of a line, as far as they hold no name and open or
/// close no region. They make up most of a text.
std::string_view withoutPlainEnd(std::string_view line) {
  enum class Sign : char { None, Name, Opening, Closing, Colon };
  static constexpr auto signs = [] {
    std::array<Sign, 256> table{};
    for (const char letter : std::string_view("%^#@/\""))
      table[letter] = Sign::Name;
    table['{'] = Sign::Opening;
    table['}'] = Sign::Closing;
    table[':'] = Sign::Colon;
    return table;
  }();
  size_t end = line.size();
  int depth = 0;
  for (size_t at = line.size(); at-- > 1;) {
    const Sign sign = signs[static_cast<unsigned char>(line[at])];
    if (sign == Sign::None)
      continue;
    depth += sign == Sign::Closing ? 1 : sign == Sign::Opening ? -1 : 0;
    if (sign == Sign::Name || depth < 0)
      break;
    // The colon is kept, so that the word before it is not taken for an op.
    if (depth == 0 && (sign == Sign::Opening || line[at - 1] == ' '))
      end = sign == Sign::Colon ? at + 1 : at;
  }
  return line.substr(0, end);
}

/// Maps each name to its innermost definition.
class Bindings {
public:
  struct Binding {
    int mention = -1;
    /// The number of scopes that were open at the definition.
    int depth = 0;
  };

  /// Values numbered below `mostNumbers` are kept in a table, and all other names in a hash map.
  explicit Bindings(size_t mostNumbers) : mostNumbers_(mostNumbers) {}

  /// The returned reference stays valid when more names are added.
  Binding& operator[](std::string_view name) {
    size_t number = 0;
    const bool isNumbered = name.size() > 1 && name[0] == '%' &&
                            (name[1] != '0' || name.size() == 2) &&
                            std::from_chars(name.begin() + 1, name.end(), number) ==
                                std::from_chars_result{name.end(), {}};
    if (!isNumbered || number >= mostNumbers_)
      return named_[name];
    if (number >= numbered_.size())
      numbered_.resize(number + 256);
    return numbered_[number];
  }

private:
  size_t mostNumbers_;
  /// Most names are like `%41`, and are used soon after `%40`.
  std::deque<Binding> numbered_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::string_view, Binding> named_{&memory_};
};

class NameResolver {
public:
  NameResolver(std::string_view text, std::vector<Mention>& mentions)
      : text_(text), mentions_(mentions), bindings_(text.size() / 8) {}

  void readAll(const References::LineReader& alsoRead) {
    for (std::vector<Token> tokens; const std::string_view line : splitLines(text_)) {
      ++line_;
      tokenizeInto(tokens, withoutPlainEnd(line));
      readLine(tokens);
      if (alsoRead)
        alsoRead(line, tokens);
    }
    while (depth() > 1)
      closeScope();
    resolveForward();
  }

private:
  using Binding = Bindings::Binding;

  /// Records where a scope's entries start in `hidden_` and in `unresolved_`.
  struct Scope {
    size_t hidden = 0;
    size_t unresolved = 0;
  };

  int depth() const { return static_cast<int>(scopes_.size()); }

  Binding& bindingOf(int index) {
    return bindings_[text_.substr(mentions_[index].offset, mentions_[index].length)];
  }

  void readLine(const std::vector<Token>& tokens) {
    if (tokens.empty())
      return;
    const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
    const bool isLabel = tokens[0].kind == TokenKind::Block;
    if (readsPartOfResults(tokens, op))
      return;
    if (op != tokens.end() || isLabel)
      unknownValues_.clear();
    const int outermost = depth();
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
      if (token->text == "{")
        scopes_.push_back({hidden_.size(), unresolved_.size()});
      else if (token->text == "}" && depth() > 1)
        closeScope();
      else if (isName(*token))
        mention(*token, isLabel ? token->kind != TokenKind::Alias : defines(tokens, token, op));
    }
    if (depth() > outermost || tokens.back().text == "{")
      defineRegionArguments();
  }

  using Cursor = std::vector<Token>::const_iterator;

  /// A list of results may go on over several lines. Only its "=" tells it from operands. Returns
  /// whether the line holds nothing else.
  bool readsPartOfResults(const std::vector<Token>& tokens, Cursor op) {
    const auto end = std::ranges::find_if_not(tokens, [](const Token& token) {
      return token.kind == TokenKind::Value || token.kind == TokenKind::Number ||
             token.text == "," || token.text == ":";
    });
    const bool isLast =
        end == tokens.end() || end + 1 == tokens.end() || end[1].kind == TokenKind::Comment;
    const bool endsResults = end != tokens.end() && end->text == "=" && (isLast || end + 1 == op);
    const bool goesOn = end != tokens.begin() && end[-1].text == "," &&
                        (end == tokens.end() || end->kind == TokenKind::Comment);
    const int first = std::exchange(firstOfList_, -1);
    if (endsResults && first >= 0)
      for (int index = first; index < std::ssize(mentions_); ++index)
        define(index);
    if (goesOn)
      firstOfList_ = first >= 0 ? first : static_cast<int>(mentions_.size());
    if (!endsResults || !isLast)
      return false;
    for (const Token& token : tokens)
      if (isName(token))
        mention(token, /*isDefinition=*/true);
    return true;
  }

  static bool defines(const std::vector<Token>& tokens, Cursor token, Cursor op) {
    if (token->kind == TokenKind::Alias)
      return token == tokens.begin() && tokens.size() > 1 && tokens[1].text == "=";
    if (op == tokens.end())
      return false;
    if (token->kind != TokenKind::Symbol)
      return token < op;
    return declaresSymbol(op->text) &&
           token == std::ranges::find(tokens, TokenKind::Symbol, &Token::kind);
  }

  void mention(const Token& token, bool isDefinition) {
    const int index = static_cast<int>(mentions_.size());
    mentions_.push_back({token.kind, line_, static_cast<int>(token.text.data() - text_.data()),
                         static_cast<int>(token.text.size())});
    if (isDefinition)
      return define(index);
    // Blocks and symbols may be defined later in a nearer scope, so they wait for it to close.
    if (token.kind == TokenKind::Value) {
      mentions_[index].definition = bindingOf(index).mention;
      if (mentions_[index].definition >= 0)
        return;
      unknownValues_.push_back(index);
    }
    unresolved_.push_back(index);
  }

  void define(int index) {
    mentions_[index].definition = index;
    Binding& binding = bindingOf(index);
    hidden_.emplace_back(&binding, std::exchange(binding, {index, depth()}));
  }

  void defineRegionArguments() {
    for (const int index : unknownValues_) {
      if (const Binding known = bindingOf(index); known.depth == depth())
        mentions_[index].definition = known.mention;
      else
        define(index);
    }
    unknownValues_.clear();
  }

  /// What the innermost scope does not define is left to the one around it.
  void resolveForward() {
    const auto isResolved = [&](int index) {
      if (const Binding known = bindingOf(index);
          mentions_[index].definition < 0 && known.depth == depth())
        mentions_[index].definition = known.mention;
      return mentions_[index].definition >= 0;
    };
    const auto own = std::span(unresolved_).subspan(scopes_.back().unresolved);
    unresolved_.resize(unresolved_.size() - std::ranges::remove_if(own, isResolved).size());
  }

  void closeScope() {
    resolveForward();
    for (; hidden_.size() > scopes_.back().hidden; hidden_.pop_back())
      *hidden_.back().first = hidden_.back().second;
    scopes_.pop_back();
  }

  std::string_view text_;
  std::vector<Mention>& mentions_;
  Bindings bindings_;
  std::vector<Scope> scopes_{Scope()};
  /// Holds the bindings that the open scopes shadow, to restore them when a scope closes.
  std::vector<std::pair<Binding*, Binding>> hidden_;
  std::vector<int> unresolved_;
  /// Holds the unresolved values that were mentioned since the current op began.
  std::vector<int> unknownValues_;
  /// The first mention of the latest lines that held only values and commas, or -1.
  int firstOfList_ = -1;
  int line_ = 0;
};

} // namespace

References::References(std::string_view text, const LineReader& alsoRead) {
  // Reserving avoids growth, which would touch twice the memory.
  mentions_.reserve(text.size() / 24);
  NameResolver(text, mentions_).readAll(alsoRead);
  indexLines();
}

References References::spreadOut(const std::vector<int>& newLines) const {
  References spread = *this;
  for (Mention& mention : spread.mentions_) {
    mention.offset += newLines[mention.line - 1] - mention.line;
    mention.line = newLines[mention.line - 1];
  }
  spread.indexLines();
  return spread;
}

std::span<const Mention> References::onLine(int line) const {
  if (line < 1 || line >= std::ssize(lineEnds_))
    return {};
  return std::span(mentions_).subspan(lineEnds_[line - 1], lineEnds_[line] - lineEnds_[line - 1]);
}

void References::indexLines() {
  lineEnds_.assign(mentions_.empty() ? 1 : mentions_.back().line + 1, 0);
  for (const Mention& mention : mentions_)
    ++lineEnds_[mention.line];
  std::partial_sum(lineEnds_.begin(), lineEnds_.end(), lineEnds_.begin());
}

const Mention* References::at(int offset) const {
  const auto after = std::ranges::upper_bound(mentions_, offset, {}, &Mention::offset);
  if (after == mentions_.begin())
    return nullptr;
  const Mention& before = *std::prev(after);
  return offset <= before.offset + before.length ? &before : nullptr;
}

const Mention* References::definitionOf(const Mention& mention) const {
  return mention.definition < 0 ? nullptr : &mentions_[mention.definition];
}

std::vector<Mention> References::usesOf(const Mention& mention) const {
  std::vector<Mention> uses;
  if (const Mention* definition = definitionOf(mention))
    for (const Mention& other : mentions_)
      if (other.definition == mention.definition && &other != definition)
        uses.push_back(other);
  return uses;
}

} // namespace passlens
