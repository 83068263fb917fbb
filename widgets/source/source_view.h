#pragma once

#include "core/client/files/document.h"
#include "widgets/code/code_pane.h"
#include "widgets/source/source_edit.h"

namespace passlens {

/// The user's file, to edit, with the problems of every step at the lines that they came from.
class SourceView : public CodePane {
  Q_OBJECT

public:
  SourceView(Timeline& shown, Document& document);

  CodeEdit* edit() const override { return edit_; }
  NameNavigator* names() const override { return names_; }
  /// Labels lines in the gutter.
  void setLabels(const std::map<int, CodeEdit::Label>& labels);

private:
  Task<> refresh() override;
  void showText();
  void passEditOn();
  void showProblems();
  void showSelection();
  void selectAtCursor();

  Document& document_;
  SourceEdit* edit_;
  NameNavigator* names_;
  bool hasOtherFile_ = true;
  /// Holds the text that the editor has. It shares the document's memory while the two are equal.
  QByteArray taken_;
  bool isIndexed_ = false;
  bool isTakingText_ = false;
  bool isPassingEditOn_ = false;
  Position shownPlace_;
  std::map<int, CodeEdit::Label> labels_;
  Job indexing_;
};

} // namespace passlens
