// The diff is anchored on the ops that both sides have, and on each removed op paired with the
// representative of its derived ops. Only the gaps between anchors need a line diff, which keeps
// the cost near linear. Lines are compared without their names; afterwards, names are compared by
// what they refer to.

#include "core/model/text/diff.h"

#include "core/model/text/common_keys.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace passlens {
namespace {

/// Pairs the first lines of the ops that both sides have.
std::vector<Match> keptOps(const Page& before, const Page& after) {
  std::vector<Match> kept;
  for (const ListedOp& op : before.listing.ops)
    if (const ListedOp* same = after.ops.find(op.id))
      if (kept.empty() || kept.back().before < op.line - 1)
        kept.push_back({op.line - 1, same->line - 1});
  return kept;
}

/// Pairs ops across two runs: the k-th op with a given name and source position on each side.
std::vector<Match> twinOps(const Page& before, const Page& after) {
  std::map<std::pair<Position, QString>, std::vector<int>> lines;
  for (const ListedOp& op : std::views::reverse(after.listing.ops))
    lines[{op.source, op.name}].push_back(op.line - 1);
  std::vector<Match> twins;
  for (const ListedOp& op : before.listing.ops) {
    std::vector<int>& left = lines[{op.source, op.name}];
    if (!op.source || left.empty())
      continue;
    if (twins.empty() || twins.back().before < op.line - 1)
      twins.push_back({op.line - 1, left.back()});
    left.pop_back();
  }
  return twins;
}

/// Pairs the lines that each side has exactly once.
std::vector<Match> uniqueLines(const Page& before, const Page& after) {
  const auto linesOf = [](const Keys& keys) {
    std::unordered_map<size_t, int> lines;
    for (int index = 0; index < std::ssize(keys); ++index)
      if (const auto [line, isNew] = lines.try_emplace(keys[index], index); !isNew)
        line->second = -1;
    return lines;
  };
  const auto left = linesOf(before.lineKeys);
  const auto right = linesOf(after.lineKeys);
  std::vector<Match> unique;
  for (const size_t key : before.lineKeys)
    if (const auto other = right.find(key);
        left.at(key) >= 0 && other != right.end() && other->second >= 0)
      unique.push_back({left.at(key), other->second});
  return unique;
}

/// Pairs each op that only `earlier` has with the last of the outermost ops derived from it.
std::vector<Match> replacedOps(const Page& earlier, const Page& later) {
  std::vector<std::string_view> lines;
  const auto indentOf = [&](int index) {
    // The lines are split lazily, since a diff against an earlier step rarely needs them.
    if (lines.empty())
      lines = splitLines(viewOf(later.listing.text));
    return lines[index].find_first_not_of(' ');
  };
  std::vector<int> derived(earlier.lineKeys.size(), -1);
  for (const ListedOp& op : later.listing.ops) {
    const ListedOp* origin =
        op.ancestors.isEmpty() || earlier.ops.find(op.id) ? nullptr : earlier.ops.originOf(op);
    if (!origin || later.ops.find(origin->id))
      continue;
    if (int& line = derived[origin->line - 1]; line < 0 || indentOf(op.line - 1) <= indentOf(line))
      line = op.line - 1;
  }
  std::vector<Match> replaced;
  for (int index = 0; index < std::ssize(derived); ++index)
    if (derived[index] >= 0)
      replaced.push_back({index, derived[index]});
  return replaced;
}

/// Adds the replaced ops to `related`, sorted and unique by `before`. Either page may be the later.
std::vector<Match> relatedOps(const Page& before, const Page& after, std::vector<Match> related) {
  std::ranges::copy(replacedOps(before, after), std::back_inserter(related));
  for (const Match reversed : replacedOps(after, before))
    related.push_back({reversed.after, reversed.before});
  std::ranges::stable_sort(related, {}, &Match::before);
  related.erase(std::ranges::unique(related, {}, &Match::before).begin(), related.end());
  return related;
}

/// Returns the longest subsequence of `kept` that is in order on both sides. The other ops moved.
std::vector<Match> longestOrderedRun(const std::vector<Match>& kept) {
  std::vector<int> tails;
  std::vector<int> predecessor(kept.size(), -1);
  for (int index = 0; index < std::ssize(kept); ++index) {
    const auto place = std::ranges::lower_bound(tails, kept[index].after, {},
                                                [&](int tail) { return kept[tail].after; });
    predecessor[index] = place == tails.begin() ? -1 : *std::prev(place);
    if (place == tails.end())
      tails.push_back(index);
    else
      *place = index;
  }
  std::vector<Match> run;
  for (int index = tails.empty() ? -1 : tails.back(); index >= 0; index = predecessor[index])
    run.push_back(kept[index]);
  std::ranges::reverse(run);
  return run;
}

class RowBuilder {
public:
  RowBuilder(Keys before, Keys after) : before_(std::move(before)), after_(std::move(after)) {}

  std::vector<DiffRow> build(const std::vector<Match>& anchors) {
    for (const Match anchor : anchors) {
      fillGap(anchor);
      pair();
    }
    fillGap({static_cast<int>(before_.size()), static_cast<int>(after_.size())});
    return std::move(rows_);
  }

private:
  void fillGap(Match end) {
    const Match start = done_;
    for (const Match match :
         commonKeys(std::span(before_).subspan(start.before, end.before - start.before),
                    std::span(after_).subspan(start.after, end.after - start.after))) {
      replaceUpTo({start.before + match.before, start.after + match.after});
      pair();
    }
    replaceUpTo(end);
  }

  void pair() {
    const bool same = before_[done_.before] == after_[done_.after];
    rows_.push_back({same ? RowKind::Same : RowKind::Changed, ++done_.before, ++done_.after});
  }

  /// Nothing relates these lines, so none is shown as the new form of another.
  void replaceUpTo(Match end) {
    while (done_.before < end.before)
      rows_.push_back({RowKind::Removed, ++done_.before, 0});
    while (done_.after < end.after)
      rows_.push_back({RowKind::Added, 0, ++done_.after});
  }

  Keys before_;
  Keys after_;
  Match done_{0, 0};
  std::vector<DiffRow> rows_;
};

/// Finds the lines that read the same but refer to something else.
class RewiringCheck {
public:
  RewiringCheck(const References& before, const References& after)
      : before_(before), after_(after), twinOfBefore_(before.all().size(), -1),
        twinOfAfter_(after.all().size(), -1) {}

  /// Records that the definitions on two lines are the same ones.
  void pairDefinitions(int beforeLine, int afterLine) {
    const std::vector<int>& left = definitionsOn(before_, beforeLine, left_);
    const std::vector<int>& right = definitionsOn(after_, afterLine, right_);
    for (size_t index = 0; left.size() == right.size() && index < left.size(); ++index) {
      if (twinOfBefore_[left[index]] < 0 && twinOfAfter_[right[index]] < 0) {
        twinOfBefore_[left[index]] = right[index];
        twinOfAfter_[right[index]] = left[index];
      }
    }
  }

  bool isRewired(const DiffRow& row) const {
    return !std::ranges::equal(
        before_.onLine(row.before), after_.onLine(row.after),
        [&](const Mention& left, const Mention& right) { return meansTheSame(left, right); });
  }

private:
  static const std::vector<int>& definitionsOn(const References& references, int line,
                                               std::vector<int>& definitions) {
    definitions.clear();
    for (const Mention& mention : references.onLine(line))
      if (references.definitionOf(mention) == &mention)
        definitions.push_back(mention.definition);
    return definitions;
  }

  bool meansTheSame(const Mention& left, const Mention& right) const {
    if (left.definition < 0 || right.definition < 0 || left.kind == TokenKind::Symbol)
      return true;
    const bool wasReplaced =
        twinOfBefore_[left.definition] < 0 && twinOfAfter_[right.definition] < 0;
    return twinOfBefore_[left.definition] == right.definition ||
           (wasReplaced && left.kind != TokenKind::Alias);
  }

  const References& before_;
  const References& after_;
  std::vector<int> twinOfBefore_;
  std::vector<int> twinOfAfter_;
  /// These buffers are reused for each pair of lines.
  std::vector<int> left_;
  std::vector<int> right_;
};

} // namespace

std::vector<DiffRow> diffPages(const Page& before, const Page& after, Runs runs) {
  const Keys& beforeKeys = before.lineKeys;
  const Keys& afterKeys = after.lineKeys;
  const std::vector<Match> kept = runs == Runs::One   ? keptOps(before, after)
                                  : runs == Runs::Two ? twinOps(before, after)
                                                      : uniqueLines(before, after);
  std::vector<DiffRow> rows =
      RowBuilder(beforeKeys, afterKeys)
          .build(longestOrderedRun(runs == Runs::One ? relatedOps(before, after, kept) : kept));

  RewiringCheck check(before.comparedReferences(), after.comparedReferences());
  for (const Match op : kept)
    check.pairDefinitions(op.before + 1, op.after + 1);
  // Aliases are matched by their text, wherever they were printed before the first op.
  const auto firstOpIndex = [](const Page& page) {
    return page.listing.ops.empty() ? 0 : page.listing.ops.first().line - 1;
  };
  std::unordered_map<size_t, int> aliasLines;
  for (int index = 0; index < firstOpIndex(after); ++index)
    aliasLines.emplace(afterKeys[index], index + 1);
  for (int index = 0; index < firstOpIndex(before); ++index)
    if (const auto same = aliasLines.find(beforeKeys[index]); same != aliasLines.end())
      check.pairDefinitions(index + 1, same->second);
  for (const DiffRow& row : rows)
    if (row.kind == RowKind::Same)
      check.pairDefinitions(row.before, row.after);
  for (DiffRow& row : rows)
    if (row.kind == RowKind::Same && check.isRewired(row))
      row.kind = RowKind::Changed;
  return rows;
}

bool isNearChange(const std::vector<DiffRow>& rows, qsizetype row, int reach) {
  return std::any_of(std::ranges::prev(rows.begin() + row, reach, rows.begin()),
                     std::ranges::next(rows.begin() + row, reach + 1, rows.end()),
                     [](const DiffRow& near) { return near.kind != RowKind::Same; });
}

std::pair<std::vector<Token>, std::vector<Token>> differingTokens(std::string_view before,
                                                                  std::string_view after) {
  std::vector<Token> left = tokenize(before);
  std::vector<Token> right = tokenize(after);
  const auto keysOf = [](const std::vector<Token>& tokens) {
    Keys keys(tokens.size());
    std::ranges::transform(tokens, keys.begin(), keyOf);
    return keys;
  };
  const Keys leftKeys = keysOf(left);
  const Keys rightKeys = keysOf(right);
  // Lines that differ in names alone were rewired, and then the names are what to look at.
  const bool compareNames = leftKeys == rightKeys;
  for (const Match match : commonKeys(leftKeys, rightKeys))
    if (!compareNames || left[match.before].text == right[match.after].text)
      left[match.before].text = right[match.after].text = {};
  const auto isCommon = [](const Token& token) { return token.text.empty(); };
  std::erase_if(left, isCommon);
  std::erase_if(right, isCommon);
  // If the lines hold different ops, the tokens that they share mean nothing.
  const auto isOp = [](const Token& token) { return token.kind == TokenKind::Op; };
  if (std::ranges::any_of(left, isOp) || std::ranges::any_of(right, isOp))
    return {};
  return {left, right};
}

} // namespace passlens
