#include "widgets/diff/change_ruler.h"

#include "widgets/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace passlens {

ChangeRuler::ChangeRuler(DiffEdit* edit, const DiffPtr& diff) : edit_(edit), diff_(diff) {
  setAccessibleName("Overview of the changes");
  setFixedWidth(10);
  setCursor(Qt::PointingHandCursor);
  connect(edit, &CodeEdit::viewportChanged, this, qOverload<>(&QWidget::update));
}

long ChangeRuler::rowAt(int y) const {
  const long screenRows =
      std::max(edit_->SendScintilla(CodeEdit::SCI_VISIBLEFROMDOCLINE, edit_->lines()),
               edit_->SendScintilla(CodeEdit::SCI_LINESONSCREEN));
  return edit_->SendScintilla(CodeEdit::SCI_DOCLINEFROMVISIBLE,
                              std::max(y, 0) * screenRows / height());
}

void ChangeRuler::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().base);
  const int half = width() / 2;
  for (int y = 0; diff_ && y < height(); y += 2) {
    const long first = rowAt(y);
    const long end = std::min(std::max(rowAt(y + 2), first + 1), std::ssize(diff_->rows));
    Both<bool> hasChange;
    for (long row = first; row < end && !(hasChange.before && hasChange.after); ++row) {
      const RowKind kind = diff_->rows[row].kind;
      hasChange.before |= kind == RowKind::Removed || kind == RowKind::Changed;
      hasChange.after |= kind == RowKind::Added || kind == RowKind::Changed;
    }
    // Removed lines are on the left and added ones on the right, so colour is not the only signal.
    if (hasChange.before)
      painter.fillRect(0, y, half, 2, theme().tint(theme().error, 0.6F));
    if (hasChange.after)
      painter.fillRect(half, y, half, 2, theme().tint(theme().good, 0.6F));
  }
}

void ChangeRuler::mouseMoveEvent(QMouseEvent* event) {
  const int row =
      std::min(static_cast<int>(rowAt(event->position().toPoint().y())) + 1, edit_->lines());
  edit_->scrollTo(row, 3);
}

} // namespace passlens
