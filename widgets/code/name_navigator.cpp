#include "widgets/code/name_navigator.h"

#include "core/model/common/words.h"
#include "core/model/text/page.h"
#include "widgets/frame/controls.h"

namespace passlens {

NameNavigator::NameNavigator(CodeEdit* edit)
    : edit_(edit), hover_(new Hover(edit)), heading_(plainLabel()), uses_(new QListWidget) {
  QVBoxLayout* column = tightColumn(this);
  QHBoxLayout* strip = addStrip(column);
  strip->addWidget(heading_, 1);
  QToolButton* close = iconButton("close", "Close uses");
  strip->addWidget(close);
  uses_->setAccessibleName("Uses");
  uses_->setFont(codeFont());
  uses_->setFrameShape(QFrame::NoFrame);
  uses_->setUniformItemSizes(true);
  uses_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  column->addWidget(uses_);
  const auto dismiss = [this] {
    hide();
    edit_->setFocus();
  };
  connect(close, &QToolButton::clicked, this, dismiss);
  connect(uses_, &QListWidget::itemActivated, this, dismiss);
  QAction* escape = addAction("Close uses", Qt::Key_Escape, this, dismiss);
  escape->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  connect(uses_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* use) {
    if (use)
      jumpTo(use->data(Qt::UserRole).toInt());
  });
  connect(edit, &CodeEdit::userMoved, this, &NameNavigator::lightUp);
  connect(edit, &CodeEdit::controlClicked, this, &NameNavigator::goToDefinition);
  hide();
}

void NameNavigator::setReferences(std::shared_ptr<const References> references) {
  hover_->references = references_ = std::move(references);
  edit_->clearIndicator(CodeEdit::SameName);
  hide();
}

const Mention* NameNavigator::chosenName() const {
  if (!references_)
    return nullptr;
  if (const Mention* name = references_->at(edit_->cursorOffset()))
    return name;
  const auto names = references_->onLine(edit_->cursorLine());
  return names.empty() ? nullptr : &names.front();
}

std::string_view NameNavigator::textOf(const Mention& mention) const {
  return edit_->bytes().substr(mention.offset, mention.length);
}

void NameNavigator::lightUp() {
  edit_->clearIndicator(CodeEdit::SameName);
  const Mention* name = references_ ? references_->at(edit_->cursorOffset()) : nullptr;
  if (const Mention* definition = name ? references_->definitionOf(*name) : nullptr) {
    edit_->indicate(CodeEdit::SameName, textOf(*definition));
    for (const Mention& use : references_->usesOf(*name))
      edit_->indicate(CodeEdit::SameName, textOf(use));
  }
}

void NameNavigator::jumpTo(int offset) {
  edit_->moveTo(offset);
  emit edit_->userMoved();
}

QList<std::pair<QString, int>> NameNavigator::symbols() const {
  QList<std::pair<QString, int>> symbols;
  if (references_)
    for (const Mention& name : references_->all())
      if (name.kind == TokenKind::Symbol && references_->definitionOf(name) == &name)
        symbols.emplaceBack(stringOf(edit_->lineText(name.line).substr(0, 160)), name.offset);
  return symbols;
}

void NameNavigator::say(const QString& text) {
  heading_->setText(text);
  uses_->hide();
  show();
}

void NameNavigator::goToDefinition() {
  const Mention* name = chosenName();
  if (const Mention* definition = name ? references_->definitionOf(*name) : nullptr)
    jumpTo(definition->offset);
  else
    say("Put the cursor on a value, block, symbol or alias that this text defines.");
}

void NameNavigator::listUses() {
  const Mention* name = chosenName();
  if (!name)
    return say("Put the cursor on a value, block, symbol or alias.");
  const std::vector<Mention> uses = references_->usesOf(*name);
  say(counted(std::ssize(uses), "use") + " of " + stringOf(textOf(*name)));
  uses_->clear();
  for (const Mention& use : uses) {
    const QString line = stringOf(edit_->lineText(use.line).substr(0, 300));
    auto* item = new QListWidgetItem(
        QString::number(use.line).rightJustified(5) + "  " + line.trimmed(), uses_);
    item->setData(Qt::UserRole, use.offset);
  }
  if (!uses.empty()) {
    uses_->setFixedHeight(uses_->sizeHintForRow(0) * std::min(uses_->count(), 5) + 4);
    uses_->show();
    uses_->setCurrentRow(0);
    uses_->setFocus();
  }
}

} // namespace passlens
