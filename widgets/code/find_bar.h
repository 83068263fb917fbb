#pragma once

#include "widgets/code/code_edit.h"

#include <QLabel>
#include <QLineEdit>

namespace passlens {

/// Searches as the user types. Case matters only when the text has a capital.
class FindBar : public QWidget {
  Q_OBJECT

public:
  FindBar();

  /// Shows the bar, with what is selected in `edit`.
  void open(CodeEdit* edit);
  /// Forwards (+1) or backwards (-1), around the end.
  void findNext(int direction);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void search();
  void goToMatch(int from, int direction);
  void markVisibleMatches();
  void dismiss();

  CodeEdit* edit_ = nullptr;
  QLineEdit* field_;
  QLabel* tally_;
  std::vector<int> matches_;
  int matchLength_ = 0;
};

} // namespace passlens
