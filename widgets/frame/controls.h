#pragma once

// Small controls in the program's one manner.

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <QTreeView>
#include <QTreeWidget>

namespace passlens {

/// A label that never reads its text as HTML. `role` picks a rule of the style sheet.
QLabel* plainLabel(const QString& text = {}, const char* role = "");
/// The same, on as many lines as it needs. It never widens its view.
QLabel* wrappedLabel(const QString& text = {}, const char* role = "");
/// The same, on one line, which loses its middle where it lacks room.
QLabel* elidedLabel(const char* role);
/// What a view says when it has nothing else to show.
QLabel* messageLabel();

/// Users' text as a tooltip, which would otherwise read it as HTML.
QString plainToolTip(const QString& text);

QToolButton* iconButton(const QString& iconName, const QString& title);

QVBoxLayout* tightColumn(QWidget* owner);
/// Adds a strip for a view's own controls to `column`, and returns its layout.
QHBoxLayout* addStrip(QVBoxLayout* column);

/// Rows of one height, without a frame or room for branches.
void styleAsList(QTreeView* view, const QString& accessibleName);
/// For columns of numbers.
void alignRight(QTreeWidgetItem* row, std::initializer_list<int> columns);

/// Up and Down in a search field move through its results.
void steerFrom(QWidget* field, QTreeView* results);

QFont codeFont();

/// A button for each of the window's commands.
void addToolButtons(QBoxLayout* strip, const QList<QAction*>& actions, Qt::ToolButtonStyle style);

} // namespace passlens
