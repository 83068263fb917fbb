#pragma once

#include "core/client/async.h"
#include "widgets/code/name_navigator.h"
#include "widgets/diff/aligned_diff.h"
#include "widgets/diff/diff_edit.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QTimer>

namespace passlens {

/// Two texts that scroll as one, with their differences marked. Long ones start blank, and a row
/// is filled as it comes into view. Search and names need the whole texts, which soon take their
/// place.
class SideBySide : public QSplitter {
  Q_OBJECT

public:
  /// Each heading goes into the strip above its side.
  explicit SideBySide(const Both<QWidget*>& headings);

  DiffEdit* editOn(Side side) const { return columns_[side].edit; }
  /// Of the side that the user was in last.
  Side activeSide() const { return active_; }
  CodeEdit* edit() const { return editOn(active_); }
  NameNavigator* names() const { return columns_[active_].names; }

  /// Lines two pages up on another thread.
  void compare(const Both<PagePtr>& pages, Runs runs, const Wanted& wanted,
               const std::function<void(const DiffPtr&)>& use) const;
  /// `unchanged` is the summary of a diff without changes.
  void showDiff(DiffPtr diff, const QString& unchanged = "No change");
  /// What is on show stays, but is out of date.
  void forget();
  const DiffPtr& diff() const { return diff_; }
  QString summary() const { return summary_->text(); }

  /// Row 0 is ignored.
  void moveToRow(int row, std::optional<int> screenRow);
  /// The next (+1) or previous (-1) run of changed lines.
  void goToChange(int direction);

signals:
  void opChosen(passlens::Side side, const passlens::ListedOp& op);

private:
  struct Column {
    DiffEdit* edit;
    NameNavigator* names;
    /// Where it was when the two sides were last in line.
    QPoint scrollPlace;
  };

  QWidget* makeColumn(Side side, QWidget* heading);
  void follow(Side moved);
  void completeTexts();
  void decorateVisibleRows();
  void decorateRow(int row);
  void selectAtCursor(Side side);

  QLabel* summary_;
  Both<Column> columns_;
  Side active_ = Side::After;
  DiffPtr diff_;
  /// Whoever passes through a long diff does not wait for its whole texts.
  QTimer pause_;
  Interest completion_;
};

} // namespace passlens
