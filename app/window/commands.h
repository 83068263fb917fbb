#pragma once

#include <QAction>
#include <QMainWindow>

#include <functional>

namespace passlens {

/// A command is declared once, for its menu, its keys, the palette and any toolbar.
struct Command {
  const char* id;
  QString title;
  /// Holds a shortcut such as "Ctrl+O", or several with "; " between them.
  QString keys;
  std::function<void()> run;
  /// If this is empty, the command is always available.
  std::function<bool()> isAvailable;
  const char* iconName = nullptr;
  /// Setting this makes the command checkable.
  std::function<bool()> isOn;
};

class Commands : public QObject {
public:
  explicit Commands(QMainWindow& window);

  /// Adds a group to a menu, which is made when it is first named. "&File/Open e&xample" is a
  /// submenu.
  void add(const QString& menuTitle, const std::vector<Command>& group);
  QMenu* menu(const QString& title);
  QAction* operator[](const char* id) const;
  QList<QAction*> all() const;

  /// Asks each command again whether it is available, and whether it is on.
  void update();

private:
  bool eventFilter(QObject* field, QEvent* event) override;

  QMainWindow& window_;
  std::vector<std::pair<QAction*, Command>> commands_;
};

} // namespace passlens
