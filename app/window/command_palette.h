#pragma once

#include <QAction>
#include <QLineEdit>
#include <QTreeWidget>

namespace passlens {

/// A popup that finds a command by any words of its menu and title. It deletes itself.
class CommandPalette : public QFrame {
  Q_OBJECT

public:
  CommandPalette(QWidget* window, QList<QAction*> commands);

  struct Choice {
    QString title;
    std::function<void()> take;
  };
  /// Shows a palette that finds one of these, in place of a command.
  static void offer(QWidget* window, const QString& prompt, const QList<Choice>& choices);

private:
  void search();
  void runCurrent();

  QList<QAction*> commands_;
  QLineEdit* field_;
  QTreeWidget* results_;
};

} // namespace passlens
