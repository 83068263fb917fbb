#include "widgets/code/find_bar.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

#include <QKeyEvent>

namespace passlens {

FindBar::FindBar() : field_(new QLineEdit), tally_(plainLabel({}, "faint")) {
  QHBoxLayout* row = addStrip(tightColumn(this));
  field_->setPlaceholderText("Find");
  field_->setAccessibleName("Find");
  field_->setMaximumWidth(320);
  row->addWidget(field_, 1);
  for (const int direction : {-1, 1}) {
    QToolButton* button =
        direction < 0 ? iconButton("up", "Previous match") : iconButton("down", "Next match");
    connect(button, &QToolButton::clicked, this, [this, direction] { findNext(direction); });
    row->addWidget(button);
  }
  row->addWidget(tally_);
  row->addStretch();
  QToolButton* close = iconButton("close", "Close search");
  row->addWidget(close);
  connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
  connect(field_, &QLineEdit::textChanged, this, [this] {
    search();
    goToMatch(static_cast<int>(edit_->SendScintilla(CodeEdit::SCI_GETSELECTIONSTART)), 1);
  });
  hide();
}

void FindBar::open(CodeEdit* edit) {
  if (edit_) {
    edit_->disconnect(this);
    edit_->clearIndicator(CodeEdit::Found);
  }
  edit_ = edit;
  connect(edit, &CodeEdit::textChanged, this, &FindBar::search, Qt::QueuedConnection);
  connect(edit, &CodeEdit::textReplaced, this, &FindBar::search);
  connect(edit, &CodeEdit::viewportChanged, this, &FindBar::markVisibleMatches);
  show();
  if (const QString chosen = edit->selectedText(); !chosen.isEmpty() && !chosen.contains('\n'))
    field_->setText(chosen);
  search();
  field_->selectAll();
  field_->setFocus();
}

void FindBar::search() {
  matches_.clear();
  edit_->clearIndicator(CodeEdit::Found);
  const QByteArray sought = isHidden() ? QByteArray() : field_->text().toUtf8();
  matchLength_ = static_cast<int>(sought.size());
  if (!sought.isEmpty()) {
    const std::string_view bytes = edit_->bytes();
    const QByteArray exact = QByteArray::fromRawData(bytes.data(), bytes.size());
    const QByteArray text = sought.isLower() ? exact.toLower() : exact;
    for (qsizetype at = 0; (at = text.indexOf(sought, at)) >= 0; at += sought.size())
      matches_.push_back(static_cast<int>(at));
  }
  tally_->setText(sought.isEmpty()   ? ""
                  : matches_.empty() ? "Not found"
                                     : grouped(std::ssize(matches_)) + " found");
  markVisibleMatches();
}

void FindBar::findNext(int direction) {
  if (!edit_)
    return;
  if (isHidden()) {
    show();
    search();
  }
  goToMatch(static_cast<int>(edit_->SendScintilla(direction > 0 ? CodeEdit::SCI_GETSELECTIONEND
                                                                : CodeEdit::SCI_GETSELECTIONSTART)),
            direction);
}

void FindBar::goToMatch(int from, int direction) {
  if (matches_.empty())
    return;
  const qsizetype count = std::ssize(matches_);
  const qsizetype following = std::ranges::lower_bound(matches_, from) - matches_.begin();
  const qsizetype index = (following + (direction > 0 ? 0 : count - 1)) % count;
  edit_->moveTo(matches_[index]);
  edit_->SendScintilla(CodeEdit::SCI_SETSEL, matches_[index], matches_[index] + matchLength_);
  tally_->setText(grouped(index + 1) + " of " + grouped(count));
  emit edit_->userMoved();
}

void FindBar::markVisibleMatches() {
  const auto offsetOfRow = [this](long row) {
    const long line =
        edit_->SendScintilla(CodeEdit::SCI_DOCLINEFROMVISIBLE, edit_->firstVisibleLine() + row);
    return line >= edit_->lines() ? edit_->length()
                                  : edit_->SendScintilla(CodeEdit::SCI_POSITIONFROMLINE, line);
  };
  const long end = offsetOfRow(edit_->SendScintilla(CodeEdit::SCI_LINESONSCREEN) + 1);
  // One line of weights can match a million times.
  int budget = 2000;
  for (auto match = std::ranges::lower_bound(matches_, offsetOfRow(0));
       match != matches_.end() && *match < end && budget-- > 0; ++match)
    edit_->indicate(CodeEdit::Found, edit_->bytes().substr(*match, matchLength_));
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape)
    dismiss();
  else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
    findNext(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  else
    QWidget::keyPressEvent(event);
}

void FindBar::dismiss() {
  hide();
  search();
  edit_->setFocus();
}

} // namespace passlens
