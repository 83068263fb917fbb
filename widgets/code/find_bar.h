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
  void open(CodeEdit* edit);
  /// Forwards (+1) or backwards (-1), around the end.
  void findNext(int direction);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  /// To the first match at or after an offset, or the last before it.
  struct Jump {
    int from;
    int direction;
  };

  void search();
  void searchSlice();
  void goToMatch(Jump jump);
  void markVisibleMatches();
  void dismiss();

  CodeEdit* edit_ = nullptr;
  QLineEdit* field_;
  QLabel* tally_;
  QByteArray sought_;
  std::vector<int> matches_;
  /// No match before this offset is still to be found.
  qsizetype searched_ = 0;
  QTimer nextSlice_;
  /// Asked for while the search goes on.
  std::optional<Jump> jump_;
};

} // namespace passlens
