#include "app/window/command_palette.h"

#include "widgets/frame/controls.h"

#include <QHeaderView>

namespace passlens {

CommandPalette::CommandPalette(QWidget* window, QList<QAction*> commands)
    : QFrame(window, Qt::Popup), commands_(std::move(commands)), field_(new QLineEdit),
      results_(new QTreeWidget) {
  setAttribute(Qt::WA_DeleteOnClose);
  setProperty("role", "popup");
  field_->setPlaceholderText("Type a command");
  field_->setAccessibleName("Command");
  styleAsList(results_, "Commands");
  results_->setColumnCount(2);
  results_->setHeaderHidden(true);
  results_->setFocusPolicy(Qt::NoFocus);
  results_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  results_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  auto* column = new QVBoxLayout(this);
  column->addWidget(field_);
  column->addWidget(results_);
  steerFrom(field_, results_);
  connect(field_, &QLineEdit::textChanged, this, &CommandPalette::search);
  connect(field_, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
  connect(results_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);

  search();
  resize(520, 360);
  move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 70)));
  field_->setFocus();
}

void CommandPalette::offer(QWidget* window, const QString& prompt, const QList<Choice>& choices) {
  auto* palette = new CommandPalette(window, {});
  palette->field_->setPlaceholderText(prompt);
  for (const Choice& choice : choices) {
    auto* action = new QAction(palette);
    action->setWhatsThis(choice.title);
    connect(action, &QAction::triggered, window, choice.take);
    palette->commands_ += action;
  }
  palette->search();
  palette->show();
}

void CommandPalette::search() {
  constexpr int mostRows = 1000;
  const QStringList words = field_->text().split(' ', Qt::SkipEmptyParts);
  results_->clear();
  // Unavailable commands are listed too, so that users can discover them.
  std::ranges::stable_partition(commands_, &QAction::isEnabled);
  for (QAction* command : commands_) {
    if (results_->topLevelItemCount() == mostRows)
      break;
    const QString title = command->text().isEmpty()
                              ? command->whatsThis()
                              : command->data().toString() + ": " + command->text().remove('&');
    if (!std::ranges::all_of(
            words, [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); }))
      continue;
    auto* item = new QTreeWidgetItem(
        results_, {title, command->shortcut().toString(QKeySequence::NativeText)});
    item->setForeground(1, palette().placeholderText());
    item->setDisabled(!command->isEnabled());
    item->setData(0, Qt::UserRole, QVariant::fromValue(command));
  }
  results_->setCurrentItem(results_->topLevelItem(0));
}

void CommandPalette::runCurrent() {
  if (const QTreeWidgetItem* item = results_->currentItem(); item && !item->isDisabled()) {
    close();
    item->data(0, Qt::UserRole).value<QAction*>()->trigger();
  }
}

} // namespace passlens
