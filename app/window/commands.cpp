#include "app/window/commands.h"

#include "widgets/style/icons.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

namespace passlens {

Commands::Commands(QMainWindow& window) : window_(window) {
  connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* focused) {
    if (focused && window_.isAncestorOf(focused))
      focused->installEventFilter(this);
  });
}

bool Commands::eventFilter(QObject* /*field*/, QEvent* event) {
  // On X11 a text field would take these shortcuts as Emacs editing keys.
  const auto* key =
      event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
  return key && key->modifiers() == Qt::ControlModifier &&
         QList<int>{Qt::Key_D, Qt::Key_E, Qt::Key_K, Qt::Key_U}.contains(key->key());
}

QMenu* Commands::menu(const QString& title) {
  const QString name = title.section('/', -1);
  QMenu* outer = name == title ? nullptr : menu(title.section('/', 0, -2));
  for (const QAction* entry : outer ? outer->actions() : window_.menuBar()->actions())
    if (entry->text() == name)
      return entry->menu();
  QMenu* added = outer ? outer->addMenu(name) : window_.menuBar()->addMenu(name);
  connect(added, &QMenu::aboutToShow, added, [this] { update(); });
  return added;
}

void Commands::add(const QString& menuTitle, const std::vector<Command>& group) {
  QMenu* home = menu(menuTitle);
  if (!home->isEmpty())
    home->addSeparator();
  for (const Command& command : group) {
    QAction* action = window_.addAction(command.title);
    action->setObjectName(command.id);
    action->setData(menuTitle.section('/', -1).remove('&'));
    if (!command.keys.isEmpty()) {
      action->setShortcuts(QKeySequence::listFromString(command.keys));
      action->setToolTip(action->iconText() + " (" +
                         action->shortcut().toString(QKeySequence::NativeText) + ')');
    }
    action->setCheckable(command.isOn != nullptr);
    if (command.iconName)
      action->setIcon(icon(command.iconName));
    connect(action, &QAction::triggered, &window_, [this, run = command.run] {
      run();
      update();
    });
    home->addAction(action);
    commands_.emplace_back(action, command);
  }
}

QAction* Commands::operator[](const char* id) const {
  return window_.findChild<QAction*>(id, Qt::FindDirectChildrenOnly);
}

QList<QAction*> Commands::all() const {
  QList<QAction*> actions;
  for (const auto& [action, command] : commands_)
    actions += action;
  return actions;
}

void Commands::update() {
  for (const auto& [action, command] : commands_) {
    action->setEnabled(!command.isAvailable || command.isAvailable());
    action->setChecked(command.isOn && command.isOn());
  }
}

} // namespace passlens
