#include "core/render/report/code_markup.h"

#include "core/model/common/words.h"
#include "core/model/text/diff.h"
#include "core/render/colours.h"
#include "core/render/report/report_limits.h"

#include <map>

namespace passlens {
namespace {

constexpr int contextLines = 3;

std::string shownFormOf(std::string_view line) {
  QString shown = withoutFolders(stringOf(line.substr(0, reportLimit::oneLine)));
  if (const qsizetype rest = std::ssize(line) - reportLimit::oneLine; rest > 0)
    shown += " … " + counted(rest, "byte") + " left out";
  return shown.toStdString();
}

/// Returns a short CSS class, since a page has very many tokens. Words and marks need none.
QString classOf(const Token& token) {
  switch (token.kind) {
  case TokenKind::Op:
    return 'd' + QString::number(dialectColourIndex(dialectOf(token.text)));
  case TokenKind::Comment:
    return "c";
  case TokenKind::String:
  case TokenKind::Alias:
    return "s";
  case TokenKind::Number:
    return "n";
  case TokenKind::Value:
    return "v";
  case TokenKind::Block:
  case TokenKind::Symbol:
    return "y";
  case TokenKind::Type:
    return "t";
  case TokenKind::Word:
  case TokenKind::Mark:
    break;
  }
  return {};
}

/// `stressed` are tokens of `line`, in order.
Markup highlighted(std::string_view line, const std::vector<Token>& stressed = {}) {
  Markup markup;
  const char* written = line.data();
  const auto textUpTo = [&](const char* end) {
    return Markup(stringOf({std::exchange(written, end), end}));
  };
  auto next = stressed.begin();
  for (const Token& token : tokenize(line)) {
    const bool isStressed = next != stressed.end() && next->text.data() == token.text.data();
    next += isStressed ? 1 : 0;
    const QString kind = classOf(token);
    // The bytes of a character outside ASCII are marks, and must stay together.
    if (kind.isEmpty() && (!isStressed || static_cast<uchar>(token.text[0]) > 127))
      continue;
    markup += textUpTo(token.text.data());
    markup += part(isStressed ? "stressed-token" : "token",
                   {{"kind", kind}, {"text", textUpTo(token.text.data() + token.text.size())}});
  }
  return markup += textUpTo(line.data() + line.size());
}

Markup numbered(const char* form, int number, const Markup& code) {
  return part(form, {{"number", number}, {"code", code}});
}

/// Collects lines of a text until the room runs out, so take the most important ones first.
class Excerpt {
public:
  Excerpt(std::string_view text, qsizetype room) : lines_(splitLines(text)), room_(room) {}

  void take(qsizetype first, qsizetype last) {
    for (int number = std::max<int>(first, 1); number <= std::min(last, lineCount()) && room_ > 0;
         ++number)
      if (!rows_.contains(number))
        add(number, numbered("line", number, highlighted(shownFormOf(lines_[number - 1]))));
  }

  void annotate(int line, const Problem& problem, int context) {
    take(line, line);
    if (rows_.contains(line) && room_ > 0)
      add(line, part("annotation",
                     {{"severity", nameOf(problem.severity)}, {"text", headlineOf(problem)}}));
    take(line - context, line + context);
  }

  qsizetype lineCount() const { return std::ssize(lines_); }

  Markup markup() const {
    Markup all;
    qsizetype last = 0;
    const auto skipTo = [&](qsizetype number) {
      if (const qsizetype skipped = number - std::exchange(last, number) - 1; skipped > 0)
        all += gap(counted(skipped, "line") + " left out");
    };
    for (const auto& [number, row] : rows_) {
      skipTo(number);
      all += row;
    }
    skipTo(lineCount() + 1);
    return all;
  }

private:
  void add(int number, const Markup& more) {
    rows_[number] += more;
    room_ -= more.size();
  }

  std::vector<std::string_view> lines_;
  qsizetype room_;
  std::map<int, Markup> rows_;
};

Markup markupOf(const DiffRow& row, const std::vector<std::string_view>& before,
                const std::vector<std::string_view>& after) {
  const std::string old = row.before > 0 ? shownFormOf(before[row.before - 1]) : "";
  const std::string now = row.after > 0 ? shownFormOf(after[row.after - 1]) : "";
  if (row.kind == RowKind::Same)
    return numbered("line", row.after, highlighted(now));
  const auto [gone, come] = row.kind == RowKind::Changed
                                ? differingTokens(old, now)
                                : std::pair<std::vector<Token>, std::vector<Token>>();
  Markup markup;
  if (row.before > 0)
    markup += numbered("removed-line", row.before, highlighted(old, gone));
  if (row.after > 0)
    markup += numbered("added-line", row.after, highlighted(now, come));
  return markup;
}

} // namespace

QString headlineOf(const Problem& problem) {
  return stringOf(shownFormOf(problem.headline().toStdString()));
}

Markup listingMarkup(const Page& page, const QList<Problem>& problems, qsizetype room) {
  Excerpt excerpt(viewOf(page.listing.text), room);
  for (const Problem& problem : problems)
    if (const ListedOp* op = page.ops.find(problem.subject.op))
      excerpt.annotate(op->line, problem, contextLines);
  excerpt.take(1, excerpt.lineCount());
  return excerpt.markup();
}

Markup sourceMarkup(std::string_view source, const QList<Problem>& problems, qsizetype room) {
  Excerpt excerpt(source, room);
  for (const Problem& problem : problems)
    if (problem.subject.source)
      excerpt.annotate(problem.subject.source.line, problem, 3 * contextLines);
  return excerpt.markup();
}

Markup diffMarkup(const Page& before, const Page& after, qsizetype room) {
  const std::vector<DiffRow> rows = diffPages(before, after);
  const auto isChange = [](const DiffRow& row) { return row.kind != RowKind::Same; };
  if (std::ranges::none_of(rows, isChange))
    return gap("The step changed only names, or what the text does not show.");
  const std::vector<std::string_view> oldLines = splitLines(viewOf(before.listing.text));
  const std::vector<std::string_view> newLines = splitLines(viewOf(after.listing.text));
  Markup markup;
  auto shownUpTo = rows.begin();
  for (auto row = rows.begin(); row != rows.end() && markup.size() < room; ++row) {
    if (!isNearChange(rows, row - rows.begin(), contextLines))
      continue;
    if (row > shownUpTo)
      markup += gap(counted(row - shownUpTo, "unchanged line"));
    markup += markupOf(*row, oldLines, newLines);
    shownUpTo = row + 1;
  }
  if (const qsizetype changes = std::count_if(shownUpTo, rows.end(), isChange); changes > 0)
    markup += gap(counted(changes, "more changed line") + " left out");
  else if (shownUpTo != rows.end())
    markup += gap(counted(rows.end() - shownUpTo, "unchanged line"));
  return markup;
}

} // namespace passlens
