#pragma once

#include "core/client/async/task.h"
#include "widgets/code/name_navigator.h"
#include "widgets/diff/aligned_diff.h"
#include "widgets/diff/diff_edit.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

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
  /// The active side is the one that the user was in last.
  Side activeSide() const { return active_; }
  CodeEdit* edit() const { return editOn(active_); }
  NameNavigator* names() const { return columns_[active_].names; }

  /// Lines two pages up on another thread.
  static Task<DiffPtr> compare(const Both<PagePtr>& pages, Runs runs,
                               DiffMode mode = DiffMode::SideBySide);
  /// `unchanged` is the summary of a diff without changes.
  void showDiff(DiffPtr diff, const QString& unchanged = "No change");
  /// Drops the diff. Its texts stay on screen until another diff is shown.
  void forget();
  const DiffPtr& diff() const { return diff_; }
  QString summary() const { return summary_->text(); }

  /// Whether unchanged stretches are hidden.
  void setCollapses(bool collapses);
  bool collapses() const { return collapses_; }
  void setWraps(bool wraps) const;
  void markSelectedRows(Both<std::vector<int>> rows);

  /// Row 0 is ignored.
  void moveToRow(int row, std::optional<int> screenRow);
  /// Goes to the next (+1) or previous (-1) run of changed lines.
  void goToChange(int direction);

signals:
  void opChosen(passlens::Side side, const passlens::ListedOp& op);

private:
  struct Column {
    DiffEdit* edit;
    NameNavigator* names;
    /// Holds the scroll position from when the two sides were last aligned.
    DiffEdit::ScrollPlace scrollPlace;
  };

  QWidget* makeColumn(Side side, QWidget* heading);
  void follow(Side moved);
  Task<> completeTexts();
  void decorateVisibleRows();
  void decorateRow(int row);
  void markChangedWords(int row);
  /// Pads the side on which a wrapped row is shorter.
  void levelRow(int row);
  void collapse();
  void arrangeFor(DiffMode mode);
  void selectAtCursor(Side side);

  QLabel* summary_;
  Both<Column> columns_;
  Side active_ = Side::After;
  DiffPtr diff_;
  Job completing_;
  QWidget* ruler_ = nullptr;
  bool collapses_ = true;
  bool isDecorating_ = false;
};

} // namespace passlens
