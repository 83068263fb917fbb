#pragma once

#include "widgets/code/code_pane.h"
#include "widgets/source/source_edit.h"

namespace passlens {

/// The user's file, to edit, with the problems of every step at the lines that they came from.
class SourceView : public CodePane {
  Q_OBJECT

public:
  explicit SourceView(Workbench& workbench);

  CodeEdit* edit() const override { return edit_; }
  NameNavigator* names() const override { return names_; }

private:
  void refresh() override;
  void showText();
  void passEditOn();
  void showProblems();
  void showSelection();
  void selectAtCursor();

  SourceEdit* edit_;
  NameNavigator* names_;
  bool hasOtherFile_ = true;
  /// The document's text as the editor has it, which shares its memory while they are the same.
  QByteArray taken_;
  bool isIndexed_ = false;
  bool isTakingText_ = false;
  bool isPassingEditOn_ = false;
  Position shownPlace_;
  Interest indexing_;
};

} // namespace passlens
