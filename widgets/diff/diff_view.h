#pragma once

#include "widgets/code/code_pane.h"
#include "widgets/diff/aligned_diff.h"

#include <QCache>
#include <QComboBox>

namespace passlens {

/// The current step beside the one before it, or beside any other.
class DiffView : public CodePane {
  Q_OBJECT

public:
  explicit DiffView(Workbench& workbench);

  CodeEdit* edit() const override { return editOn(active_); }
  NameNavigator* names() const override { return columns_[static_cast<size_t>(active_)].names; }
  CodeEdit* editOn(Side side) const { return columns_[static_cast<size_t>(side)].edit; }
  QString summary() const { return summary_->text(); }
  /// Whether it shows the current step.
  bool isUpToDate() const { return diff_ != nullptr; }
  QString title() const { return title_->text(); }

  /// The next (+1) or previous (-1) run of changed lines.
  void goToChange(int direction);

private:
  using DiffPtr = std::shared_ptr<const AlignedDiff>;

  struct Column {
    CodeEdit* edit;
    NameNavigator* names;
  };

  QWidget* makeColumn(Side side);
  StepIndex stepOn(Side side) const;
  void listSteps();
  void showEvent(QShowEvent* event) override;
  void refresh() override;
  void compare(StepIndex base, const PagePtr& before, StepIndex step, const PagePtr& after,
               const std::function<void(const DiffPtr&)>& use);
  void showDiff(DiffPtr diff);
  void decorateVisibleRows();
  void decorateRow(int row);
  /// Returns the row of the selected op, or 0.
  int markSelection();
  void moveToRow(int row, std::optional<int> screenRow);
  void selectAtCursor(Side side);

  QComboBox* base_;
  QLabel* title_;
  QLabel* summary_;
  std::array<Column, 2> columns_{};
  Side active_ = Side::After;
  DiffPtr diff_;
  /// By their two steps.
  QCache<std::pair<int, int>, DiffPtr> diffs_{256 << 20};
  int selectedRow_ = 0;
};

} // namespace passlens
