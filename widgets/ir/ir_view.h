#pragma once

#include "widgets/code/code_pane.h"

#include <QCache>

namespace passlens {

/// The IR of the current step, with its problems in place.
class IrView : public CodePane {
  Q_OBJECT

public:
  explicit IrView(Timeline& shown);

  CodeEdit* edit() const override { return edit_; }
  NameNavigator* names() const override { return names_; }
  /// Names the step whose text is on show.
  QString title() const { return title_->text(); }

  /// Says what the log leaves open about that step.
  QString doubt() const { return doubt_->text(); }

  void setFoldsConstants(bool folds);
  bool foldsConstants() const { return foldsConstants_; }
  /// Labels ops of step 0 in the gutter.
  void setLabels(const std::map<OpId, CodeEdit::Label>& labels);

private:
  void showLabels();
  Task<> refresh() override;
  Task<LoadedTextPtr> load(StepIndex step, PagePtr page);
  void showPage(const PagePtr& page, const LoadedTextPtr& text);
  void showProblems();
  void foldConstants();
  Task<QString> typeOf(int line, QString value);
  void showSelection(std::optional<int> row);
  void selectAtCursor();

  QLabel* title_;
  QLabel* remark_;
  QLabel* doubt_;
  CodeEdit* edit_;
  NameNavigator* names_;
  /// The page is null while the text on screen is not the current step's.
  PagePtr page_;
  int selectedLine_ = 0;
  bool startsAtTop_ = true;
  bool foldsConstants_ = true;
  /// These lines stay in view among constants.
  std::set<int> problemLines_;
  std::map<OpId, CodeEdit::Label> labels_;
  /// Caches the loaded texts by step.
  QCache<int, LoadedTextPtr> texts_{256 << 20};
};

} // namespace passlens
