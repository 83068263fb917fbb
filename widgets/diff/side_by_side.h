#pragma once

#include "core/client/async.h"
#include "widgets/code/code_edit.h"
#include "widgets/code/name_navigator.h"
#include "widgets/diff/aligned_diff.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

namespace passlens {

/// Two texts that scroll as one, with their differences marked.
class SideBySide : public QSplitter {
  Q_OBJECT

public:
  /// Each heading goes into the strip above its side.
  explicit SideBySide(const Both<QWidget*>& headings);

  CodeEdit* editOn(Side side) const { return columns_[side].edit; }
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
  void forget() { diff_.reset(); }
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
    CodeEdit* edit;
    NameNavigator* names;
  };

  QWidget* makeColumn(Side side, QWidget* heading);
  void decorateVisibleRows();
  void decorateRow(int row);
  void selectAtCursor(Side side);

  QLabel* summary_;
  Both<Column> columns_;
  Side active_ = Side::After;
  DiffPtr diff_;
};

} // namespace passlens
