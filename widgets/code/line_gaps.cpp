#include "widgets/code/line_gaps.h"

#include "widgets/code/code_edit.h"
#include "widgets/code/highlighter.h"

#include <QMouseEvent>

namespace passlens {

LineGaps::LineGaps(CodeEdit& edit) : QObject(&edit), edit_(edit) {
  edit.viewport()->installEventFilter(this);
  connect(&edit, &CodeEdit::SCN_MARGINCLICK, this, &LineGaps::hideAgain, Qt::QueuedConnection);
}

void LineGaps::set(std::vector<Gap> gaps) {
  constexpr int mostLines = 200'000;
  constexpr size_t mostGaps = 2000;
  for (const auto& [line, rows] : std::exchange(blankRows_, {}))
    edit_.clearAnnotations(line - 1);
  for (const auto& [first, gap] : std::exchange(gaps_, {})) {
    edit_.clearAnnotations(first - 2);
    if (edit_.SendScintilla(CodeEdit::SCI_GETLINEVISIBLE, first - 2) != 0)
      edit_.SendScintilla(CodeEdit::SCI_SHOWLINES, first - 1, gap.last - 1);
  }
  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) { return gap.first - gap.last; });
  gaps.resize(edit_.lines() > mostLines ? 0 : std::min(gaps.size(), mostGaps));
  for (const Gap& gap : gaps)
    gaps_[gap.first] = gap;
  for (const Gap& gap : gaps)
    annotate(gap.first - 1);
  hideAgain();
}

void LineGaps::hideAgain() {
  for (const auto& [first, gap] : gaps_)
    edit_.SendScintilla(CodeEdit::SCI_HIDELINES, first - 1, gap.last - 1);
}

void LineGaps::openAt(int line) {
  const auto found = gaps_.upper_bound(line);
  if (found == gaps_.begin() || std::prev(found)->second.last < line)
    return;
  const Gap gap = gaps_.extract(std::prev(found)).mapped();
  annotate(gap.first - 1);
  if (edit_.SendScintilla(CodeEdit::SCI_GETLINEVISIBLE, gap.first - 2) != 0)
    edit_.SendScintilla(CodeEdit::SCI_SHOWLINES, gap.first - 1, gap.last - 1);
  emit opened(line);
}

void LineGaps::setBlankRows(int line, int rows) {
  if ((rows > 0 || blankRows_.contains(line)) && std::exchange(blankRows_[line], rows) != rows)
    annotate(line);
}

void LineGaps::annotate(int line) {
  const auto gap = gaps_.find(line + 1);
  // An annotation is tinted only as far as its text reaches.
  QStringList rows(blankRows_.contains(line) ? blankRows_[line] : 0,
                   QString(gap == gaps_.end() ? 400 : 1, ' '));
  if (gap != gaps_.end())
    rows += " ··· " + gap->second.label + " ··· ";
  if (rows.isEmpty())
    return edit_.clearAnnotations(line - 1);
  if (edit_.annotationDisplay() == CodeEdit::AnnotationHidden)
    edit_.setAnnotationDisplay(CodeEdit::AnnotationIndented);
  edit_.QsciScintilla::annotate(line - 1, rows.join('\n'),
                                gap == gaps_.end() ? paddingStyle
                                                   : messageStyleOf(Severity::Remark));
}

bool LineGaps::eventFilter(QObject* /*viewport*/, QEvent* event) {
  if (event->type() == QEvent::MouseButtonRelease)
    return std::exchange(isClickTaken_, false);
  if (event->type() != QEvent::MouseButtonPress || gaps_.empty())
    return false;
  const long row =
      edit_.firstVisibleLine() +
      (static_cast<QMouseEvent*>(event)->position().toPoint().y() / edit_.textHeight(0));
  const long line = edit_.SendScintilla(CodeEdit::SCI_DOCLINEFROMVISIBLE, row);
  const int next = static_cast<int>(line) + 2;
  // The label is the last row of its line.
  isClickTaken_ = gaps_.contains(next) &&
                  edit_.SendScintilla(CodeEdit::SCI_VISIBLEFROMDOCLINE, line + 1) == row + 1;
  if (isClickTaken_)
    openAt(next);
  return isClickTaken_;
}

} // namespace passlens
