#include "widgets/code/find_bar.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QKeyEvent>
#include <QPushButton>

namespace passlens {

FindBar::FindBar()
    : field_(new QLineEdit), tally_(plainLabel({}, "faint")), replacing_(new QWidget),
      replacement_(new QLineEdit) {
  QVBoxLayout* column = tightColumn(this);
  QHBoxLayout* row = addStrip(column);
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
    goToMatch({static_cast<int>(edit_->SendScintilla(CodeEdit::SCI_GETSELECTIONSTART)), 1});
  });
  column->addWidget(replacing_);
  row = addStrip(tightColumn(replacing_));
  replacement_->setPlaceholderText("Replace with");
  replacement_->setAccessibleName("Replace with");
  replacement_->setMaximumWidth(320);
  row->addWidget(replacement_, 1);
  setTabOrder(field_, replacement_);
  for (const bool isAll : {false, true}) {
    auto* button = new QPushButton(isAll ? "Replace all" : "Replace");
    connect(button, &QPushButton::clicked, this, [this, isAll] { replace(isAll); });
    row->addWidget(button);
  }
  row->addStretch();
  nextSlice_.setSingleShot(true);
  connect(&nextSlice_, &QTimer::timeout, this, &FindBar::searchSlice);
  hide();
}

void FindBar::open(CodeEdit* edit, bool offersReplacing) {
  replacing_->setVisible(offersReplacing);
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
  sought_ = isHidden() ? QByteArray() : field_->text().toUtf8();
  searched_ = 0;
  nextSlice_.stop();
  jump_.reset();
  sought_.isEmpty() ? tally_->clear() : searchSlice();
}

void FindBar::searchSlice() {
  const QByteArrayView whole = edit_->bytes();
  // An edit may have shortened the text, and is yet to restart the search.
  const qsizetype start = std::min(searched_, whole.size());
  // A match that starts in the slice may end in the next.
  const QByteArray exact = QByteArray::fromRawData(
      whole.data() + start, std::min(sliceBytes + sought_.size() - 1, whole.size() - start));
  const QByteArray text = sought_.isLower() ? exact.toLower() : exact;
  qsizetype end = 0;
  for (qsizetype at = 0; (at = text.indexOf(sought_, end)) >= 0; end = at + sought_.size())
    matches_.push_back(static_cast<int>(start + at));
  searched_ = start + std::max(end, sliceBytes);
  if (searched_ < whole.size()) {
    tally_->setText("Searching…");
    return nextSlice_.start(0);
  }
  tally_->setText(matches_.empty() ? "Not found" : grouped(std::ssize(matches_)) + " found");
  markVisibleMatches();
  if (const std::optional<Jump> jump = std::exchange(jump_, {}))
    goToMatch(*jump);
}

void FindBar::findNext(int direction) {
  if (!edit_)
    return;
  if (isHidden()) {
    show();
    search();
  }
  const unsigned edge =
      direction > 0 ? CodeEdit::SCI_GETSELECTIONEND : CodeEdit::SCI_GETSELECTIONSTART;
  goToMatch({static_cast<int>(edit_->SendScintilla(edge)), direction});
}

void FindBar::goToMatch(Jump jump) {
  if (nextSlice_.isActive())
    jump_ = jump;
  if (jump_ || matches_.empty())
    return;
  const qsizetype count = std::ssize(matches_);
  const qsizetype following = std::ranges::lower_bound(matches_, jump.from) - matches_.begin();
  const qsizetype index = (following + (jump.direction > 0 ? 0 : count - 1)) % count;
  edit_->moveTo(matches_[index]);
  edit_->SendScintilla(CodeEdit::SCI_SETSEL, matches_[index], matches_[index] + sought_.size());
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
    edit_->indicate(CodeEdit::Found, edit_->bytes().substr(*match, sought_.size()));
}

void FindBar::replace(bool isAll) {
  // The matches may be from before an edit, or from a search that is under way.
  const auto findAll = [this] {
    for (search(); nextSlice_.isActive(); searchSlice())
      nextSlice_.stop();
  };
  findAll();
  const auto start = static_cast<int>(edit_->SendScintilla(CodeEdit::SCI_GETSELECTIONSTART));
  const bool isOnMatch =
      std::ranges::binary_search(matches_, start) &&
      edit_->SendScintilla(CodeEdit::SCI_GETSELECTIONEND) == start + sought_.size();
  if (matches_.empty() || (!isAll && !isOnMatch))
    return findNext(1);
  // All is done in one edit, since each edit copies the file.
  const std::vector<int> replaced = isAll ? matches_ : std::vector{start};
  QByteArray text;
  qsizetype end = replaced.front();
  for (const int match : replaced) {
    text += QByteArrayView(edit_->bytes().substr(end, match - end));
    text += replacement_->text().toUtf8();
    end = match + sought_.size();
  }
  edit_->SendScintilla(CodeEdit::SCI_SETTARGETRANGE, replaced.front(), end);
  edit_->SendScintilla(CodeEdit::SCI_REPLACETARGET, static_cast<uintptr_t>(text.size()),
                       text.constData());
  findAll();
  goToMatch({replaced.front() + static_cast<int>(text.size()), 1});
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape)
    dismiss();
  else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
    QWidget::keyPressEvent(event);
  else if (replacement_->hasFocus())
    replace(false);
  else
    findNext(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
}

void FindBar::dismiss() {
  hide();
  search();
  edit_->setFocus();
}

} // namespace passlens
