#pragma once

// Small controls in the program's one manner.

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <QTreeView>

namespace passlens {

/// A label that never reads its text as HTML. `role` picks a rule of the style sheet.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// Users' text as a tooltip, which would otherwise read it as HTML.
QString plainToolTip(const QString& text);

QToolButton* iconButton(const QString& iconName, const QString& title);

QVBoxLayout* tightColumn(QWidget* owner);
/// Adds a strip for a view's own controls to `column`, and returns its layout.
QHBoxLayout* addStrip(QVBoxLayout* column);

/// Rows of one height, without a frame or room for branches.
void styleAsList(QTreeView* view, const QString& accessibleName);

/// Up and Down in a search field move through its results.
void steerFrom(QWidget* field, QTreeView* results);

QFont codeFont();

/// A button for each of the window's commands.
void addToolButtons(QBoxLayout* strip, const QList<QAction*>& actions, Qt::ToolButtonStyle style);

} // namespace passlens
