#include "core/model/formats/plain_text.h"

#include "core/model/common/size_limits.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

namespace passlens {
namespace {

/// Aliases that use each other can stand for text of any size. A longer one becomes its hash.
constexpr qsizetype longestAlias = 16 << 10;
constexpr size_t mostLocationParts = 16;

bool isInAliasName(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
         letter == '.';
}

size_t endOfAliasName(std::string_view line, size_t sigil) {
  return std::find_if_not(line.begin() + sigil + 1, line.end(), isInAliasName) - line.begin();
}

size_t afterString(std::string_view line, size_t opening) {
  for (size_t at = opening; (at = line.find('"', at + 1)) != std::string_view::npos;)
    if ((at - line.find_last_not_of('\\', at - 1)) % 2 == 1)
      return at + 1;
  return line.size();
}

size_t afterParentheses(std::string_view line, size_t opening) {
  size_t at = opening + 1;
  for (int depth = 1; depth > 0 && at < line.size();) {
    depth += line[at] == '(' ? 1 : line[at] == ')' ? -1 : 0;
    at = line[at] == '"' ? afterString(line, at) : at + 1;
  }
  return at;
}

bool followsWord(std::string_view line, size_t at, std::string_view word) {
  return line.substr(0, at).ends_with(word) &&
         (at == word.size() ||
          (!isInAliasName(line[at - word.size() - 1]) &&
           std::string_view("@%#!").find(line[at - word.size() - 1]) == std::string_view::npos));
}

/// Returns the name that a line defines, if all of the definition is on that line.
std::string_view aliasDefinedBy(std::string_view line) {
  if (!line.starts_with('#') && !line.starts_with('!'))
    return {};
  const size_t end = endOfAliasName(line, 0);
  return line.substr(end).starts_with(" = ") &&
                 std::string_view("<{[(,").find(line.back()) == std::string_view::npos
             ? line.substr(0, end)
             : "";
}

void addNew(std::vector<std::string_view>& parts, std::string_view part) {
  if (parts.size() < mostLocationParts && std::ranges::find(parts, part) == parts.end())
    parts.push_back(part);
}

} // namespace

PlainText::PlainText(QByteArray printed, SharedAliases aliases)
    : printed_(std::move(printed)),
      aliases_(aliases ? std::move(aliases) : std::make_shared<AliasTable>(viewOf(printed_))) {
  text_.reserve(printed_.size() + 1);
  bool isInResources = false;
  for (const std::string_view line : splitLines(viewOf(printed_))) {
    isInResources |= line.starts_with("{-#");
    const std::string_view location =
        isInResources || !aliasDefinedBy(line).empty() ? "" : aliases_->appendPlain(text_, line);
    locations_.push_back(location.empty() ? nullptr : &partsOf(location, 0));
    isInResources &= !line.ends_with("#-}");
    text_ += '\n';
  }
}

AliasTable::AliasTable(std::string_view text) {
  for (const std::string_view line : splitLines(text)) {
    const std::string_view name = aliasDefinedBy(line);
    if (name.empty())
      continue;
    QByteArray meaning;
    const std::string_view location = appendPlain(meaning, line.substr(name.size() + 3));
    if (meaning.isEmpty() && !location.empty())
      locations_[name] = location;
    if (meaning.size() > longestAlias)
      meaning = name[0] +
                ("long_" +
                 QByteArray::number(quint64{std::hash<std::string_view>()(viewOf(meaning))}, 16));
    aliases_[name] = meaning.trimmed();
  }
}

std::string_view AliasTable::locationOf(std::string_view alias) const {
  const auto found = locations_.find(alias);
  return found == locations_.end() ? "" : found->second;
}

std::string_view AliasTable::appendPlain(QByteArray& out, std::string_view line) const {
  std::string_view location;
  size_t copied = 0;
  const auto replace = [&](size_t from, size_t to, QByteArrayView with) {
    out.append(QByteArrayView(line.substr(copied, std::max(from, copied) - copied))).append(with);
    return copied = to;
  };
  for (size_t at = 0; at < line.size();) {
    const char letter = line[at];
    if (letter == '"') {
      at = afterString(line, at);
    } else if (letter == '#' || letter == '!') {
      const size_t end = endOfAliasName(line, at);
      const auto alias = aliases_.find(line.substr(at, end - at));
      at = alias == aliases_.end() ? end : replace(at, end, alias->second);
    } else if (letter == '(' && followsWord(line, at, "loc")) {
      const size_t end = afterParentheses(line, at);
      location = line.substr(at + 1, end - at - 2);
      at = replace(at - (at > 3 && line[at - 4] == ' ' ? 4 : 3), end, {});
    } else if (letter == '[' && followsWord(line, at, "distinct")) {
      // These are numbered anew in each dump.
      at = replace(at + 1, std::min(line.find(']', at), line.size()), "0");
    } else if (letter == '/' && line.substr(at).starts_with("//")) {
      at = replace(at, line.size(), {});
    } else {
      ++at;
    }
  }
  replace(line.size(), line.size(), {});
  return location;
}

const LocationParts& PlainText::partsOf(std::string_view location, int depth) {
  const auto [known, isNew] = parts_.try_emplace(location);
  LocationParts& parts = known->second;
  for (size_t at = 0; isNew && at < location.size() && depth < most::nesting;) {
    if (location[at] == '"') {
      const size_t end = afterString(location, at);
      const size_t afterNumbers =
          std::min(location.find_first_not_of(":0123456789", end), location.size());
      afterNumbers > end ? addNew(parts.places, location.substr(at, afterNumbers - at))
                         : addNew(parts.names, location.substr(at + 1, end - at - 2));
      at = afterNumbers;
    } else if (location[at] == '#') {
      const size_t end = endOfAliasName(location, at);
      const LocationParts inner =
          partsOf(aliases_->locationOf(location.substr(at, end - at)), depth + 1);
      for (const auto list : {&LocationParts::places, &LocationParts::names})
        for (const std::string_view part : inner.*list)
          addNew(parts.*list, part);
      at = end;
    } else {
      // What a fused location has in angle brackets is not a place.
      at = location[at] == '<' ? location.find(">[", at) : at + 1;
    }
  }
  return parts;
}

const LocationParts& PlainText::locationOn(int line) const {
  static const LocationParts unknown;
  const bool isKnown = line >= 1 && line <= std::ssize(locations_) && locations_[line - 1];
  return isKnown ? *locations_[line - 1] : unknown;
}

} // namespace passlens
