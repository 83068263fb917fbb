#pragma once

#include "widgets/diff/aligned_diff.h"
#include "widgets/diff/diff_edit.h"

namespace passlens {

/// Stands beside an editor's scroll bar, and shows where the changes are. A click goes there.
class ChangeRuler : public QWidget {
public:
  /// `diff` may be null at times, and must outlive the ruler's use.
  ChangeRuler(DiffEdit* edit, const DiffPtr& diff);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

private:
  /// Returns the row at a height, counted from 0.
  long rowAt(int y) const;

  DiffEdit* edit_;
  const DiffPtr& diff_;
};

} // namespace passlens
