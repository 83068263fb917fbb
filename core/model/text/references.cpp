// Names are scoped by braces. Results, block labels and block arguments are plainly definitions.
// The arguments of a custom op (`scf.for %i = ...`, `func.func @f(%x: ...)`) look like uses: a
// value that is not yet known, on a line that opens a region, is taken as defined for that region.
// Any other unknown name is a forward reference, and is resolved when a scope that has it closes.

#include "core/model/text/references.h"

#include <algorithm>
#include <memory_resource>
#include <numeric>
#include <unordered_map>

namespace passlens {
namespace {

class NameResolver {
public:
  NameResolver(std::string_view text, std::vector<Mention>& mentions)
      : text_(text), mentions_(mentions) {
    scopes_.emplace_back(&memory_);
  }

  void readAll(const std::function<void(const std::vector<Token>&)>& alsoRead) {
    for (std::vector<Token> tokens; const std::string_view line : splitLines(text_)) {
      ++line_;
      tokenizeInto(tokens, line);
      readLine(tokens);
      if (alsoRead)
        alsoRead(tokens);
    }
    while (scopes_.size() > 1)
      closeScope();
    resolveForward(scopes_.back());
  }

private:
  /// Keeps `%41` near `%42` in a table, as it is in the text.
  struct NearbyHash {
    size_t operator()(std::string_view name) const noexcept {
      return std::accumulate(name.begin(), name.end(), size_t{0},
                             [](size_t hash, char letter) { return (hash * 31) + letter; });
    }
  };

  struct Scope {
    explicit Scope(std::pmr::memory_resource* memory) : names(memory) {}

    std::pmr::unordered_map<std::string_view, int, NearbyHash> names;
    std::vector<int> unresolved;
  };

  std::string_view nameAt(int index) const {
    return text_.substr(mentions_[index].offset, mentions_[index].length);
  }

  void readLine(const std::vector<Token>& tokens) {
    if (tokens.empty())
      return;
    const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
    const bool isLabel = tokens[0].kind == TokenKind::Block;
    if (op != tokens.end() || isLabel)
      unknownValues_.clear();
    const int outermost = static_cast<int>(scopes_.size());
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
      if (token->text == "{")
        scopes_.emplace_back(&memory_);
      else if (token->text == "}" && scopes_.size() > 1)
        closeScope();
      else if (isName(*token))
        mention(*token, isLabel ? token->kind != TokenKind::Alias : defines(tokens, token, op));
    }
    if (std::ssize(scopes_) > outermost || tokens.back().text == "{")
      defineRegionArguments();
  }

  using Cursor = std::vector<Token>::const_iterator;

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
      for (size_t depth = scopes_.size(); depth-- > 0;) {
        if (const auto found = scopes_[depth].names.find(token.text);
            found != scopes_[depth].names.end()) {
          mentions_[index].definition = found->second;
          return;
        }
      }
      unknownValues_.push_back(index);
    }
    scopes_.back().unresolved.push_back(index);
  }

  void define(int index) {
    mentions_[index].definition = index;
    scopes_.back().names[nameAt(index)] = index;
  }

  void defineRegionArguments() {
    for (const int index : unknownValues_) {
      const auto [entry, isNew] = scopes_.back().names.try_emplace(nameAt(index), index);
      mentions_[index].definition = entry->second;
    }
    unknownValues_.clear();
  }

  void resolveForward(Scope& scope) {
    std::erase_if(scope.unresolved, [&](int index) {
      const auto found = scope.names.find(nameAt(index));
      if (mentions_[index].definition < 0 && found != scope.names.end())
        mentions_[index].definition = found->second;
      return mentions_[index].definition >= 0;
    });
  }

  void closeScope() {
    Scope closed = std::move(scopes_.back());
    scopes_.pop_back();
    resolveForward(closed);
    std::ranges::copy(closed.unresolved, std::back_inserter(scopes_.back().unresolved));
  }

  std::string_view text_;
  std::vector<Mention>& mentions_;
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Scope> scopes_;
  /// Since the current op began.
  std::vector<int> unknownValues_;
  int line_ = 0;
};

} // namespace

References::References(std::string_view text,
                       const std::function<void(const std::vector<Token>&)>& alsoRead) {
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
