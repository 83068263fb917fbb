#pragma once

// These functions make small controls in the program's common style.

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <QTreeView>
#include <QTreeWidget>

namespace passlens {

/// Makes a label that never reads its text as HTML. `role` picks a rule of the style sheet.
QLabel* plainLabel(const QString& text = {}, const char* role = "");
/// Makes a plain label that wraps, and never widens its view.
QLabel* wrappedLabel(const QString& text = {}, const char* role = "");
/// Makes a plain label of one line, which is elided in the middle if it lacks room.
QLabel* elidedLabel(const char* role);
/// Makes the label that a view shows when it has no content.
QLabel* messageLabel();

/// Escapes text for a tooltip, which would otherwise read it as HTML.
QString plainToolTip(const QString& text);

QToolButton* iconButton(const QString& iconName, const QString& title);

QVBoxLayout* tightColumn(QWidget* owner);
/// Adds a strip for a view's own controls to `column`, and returns its layout.
QHBoxLayout* addStrip(QVBoxLayout* column);

/// Gives a tree view rows of one height, without a frame or room for branches.
void styleAsList(QTreeView* view, const QString& accessibleName);
/// Aligns columns of numbers to the right.
void alignRight(QTreeWidgetItem* row, std::initializer_list<int> columns);

/// Up and Down in a search field move through its results.
void steerFrom(QWidget* field, QTreeView* results);

QFont codeFont();

/// Adds a button for each action to the strip.
void addToolButtons(QBoxLayout* strip, const QList<QAction*>& actions, Qt::ToolButtonStyle style);

} // namespace passlens
