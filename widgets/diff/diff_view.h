#pragma once

#include "widgets/code/code_pane.h"
#include "widgets/diff/side_by_side.h"

#include <QCache>
#include <QComboBox>

namespace passlens {

/// The current step beside the one before it, or beside any other.
class DiffView : public CodePane {
  Q_OBJECT

public:
  explicit DiffView(Timeline& shown);

  CodeEdit* edit() const override { return sides_->edit(); }
  NameNavigator* names() const override { return sides_->names(); }
  SideBySide& sides() const { return *sides_; }
  /// Returns whether the diff is that of the current step.
  bool isUpToDate() const { return sides_->diff() != nullptr; }
  QString title() const { return title_->text(); }

  DiffMode mode() const { return mode_; }
  void setMode(DiffMode mode);

private:
  StepIndex stepOn(Side side) const;
  void listSteps();
  void showEvent(QShowEvent* event) override;
  Task<> refresh() override;
  Task<DiffPtr> compare(Both<StepIndex> steps, Both<PagePtr> pages);
  void showDiff(const DiffPtr& diff);
  /// Returns the row of the selected op, or 0.
  int markSelection();

  QComboBox* base_;
  QLabel* title_;
  SideBySide* sides_;
  /// Caches diffs by their two steps.
  QCache<std::pair<int, int>, DiffPtr> diffs_{256 << 20};
  int selectedRow_ = 0;
  DiffMode mode_ = DiffMode::SideBySide;
};

} // namespace passlens
