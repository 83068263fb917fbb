#pragma once

#include "widgets/code/code_edit.h"

#include <QLabel>
#include <QLineEdit>
#include <QTimer>

namespace passlens {

/// Searches as the user types. Case matters only when the text has a capital.
class FindBar : public QWidget {
  Q_OBJECT

public:
  FindBar();

  /// A longer text is searched in slices, between which the window is free.
  static constexpr qsizetype sliceBytes = 1 << 20;

  /// Shows the bar, with what is selected in `edit`.
  void open(CodeEdit* edit, bool offersReplacing = false);
  /// Goes to the next (+1) or previous (-1) match, and wraps around at the ends.
  void findNext(int direction);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  /// A jump goes to the first match at or after an offset, or to the last one before it.
  struct Jump {
    int from;
    int direction;
  };

  void search();
  void searchSlice();
  void goToMatch(Jump jump);
  void markVisibleMatches();
  void replace(bool isAll);
  void dismiss();

  CodeEdit* edit_ = nullptr;
  QLineEdit* field_;
  QLabel* tally_;
  QWidget* replacing_;
  QLineEdit* replacement_;
  QByteArray sought_;
  std::vector<int> matches_;
  /// All matches before this offset have been found.
  qsizetype searched_ = 0;
  QTimer nextSlice_;
  /// Holds a jump until the search is complete.
  std::optional<Jump> jump_;
};

} // namespace passlens
