#pragma once

#include "core/model/run/problem.h"
#include "core/model/text/line_parts.h"
#include "widgets/code/line_gaps.h"
#include "widgets/code/loaded_text.h"

#include <Qsci/qsciscintilla.h>

#include <map>
#include <set>
#include <string_view>

namespace passlens {

/// Scintilla, set up for MLIR in the current theme. Lines count from 1, and offsets are in bytes.
class CodeEdit : public QsciScintilla {
  Q_OBJECT

public:
  /// Scintilla's numbers for what is drawn on a line, and on a range of text.
  enum Marker {
    ErrorSign,
    WarningSign,
    InfoSign,
    SelectedLine,
    AddedLine,
    RemovedLine,
    FillerLine
  };
  enum Indicator { ErrorLine = 8, WarningLine, InfoLine, SameName, Found, AddedText, RemovedText };
  enum Margin { NumberMargin, SignMargin, FoldMargin, LabelMargin };
  enum class Syntax { Mlir, MachineCode, Plain };
  /// A few characters beside a line. A severity gives them its colour.
  struct Label {
    QString text;
    std::optional<Severity> colour;
  };

  explicit CodeEdit(const QString& accessibleName);
  ~CodeEdit() override;

  /// The view is valid until the text changes.
  std::string_view bytes() const;
  std::string_view lineText(int line) const;
  /// Replaces the text as one undo step, even in a read-only editor.
  void setBytes(const QByteArray& text);
  /// Swaps in a loaded text, without undo. This editor's marks in the previous text are cleared.
  void showText(const LoadedTextPtr& text);

  int cursorOffset() const;
  int cursorLine() const;
  void indicate(Indicator indicator, std::string_view part);
  void clearIndicator(Indicator indicator);

  /// Returns the screen row of a line, counted from 0, or nullopt if the line is out of view.
  std::optional<int> rowOf(int line) const;
  /// Unfolds a line, and scrolls it to `row`, or else into view. Moves no cursor.
  void scrollTo(int line, std::optional<int> row = {});
  /// Moves the cursor and scrolls to it, without emitting `userMoved`.
  void moveTo(int offset);
  /// Folds or unfolds the innermost region at the cursor.
  void toggleFold();
  /// Leaves modules and functions open.
  void foldInnerRegions();
  void unfoldAll();
  LineGaps& gaps() const { return *gaps_; }
  /// A text of over 30,000 lines is never wrapped, since Scintilla would measure all of it.
  void setWraps(bool wraps);
  bool wraps() const { return wraps_; }
  void setSyntax(Syntax syntax) { syntax_ = syntax; }
  /// Shows labels by line, in a gutter that is there only while it has any.
  void showLabels(const std::map<int, Label>& labels);
  QString labelAt(int line) const;
  void hidePart(LinePart part, bool isHidden);
  bool hides(LinePart part) const { return hiddenParts_.contains(part); }
  /// Line 0 is ignored.
  void markSelectedLines(const std::vector<int>& lines);
  const std::vector<int>& selectedLines() const { return selectedLines_; }

  /// Marks each problem at its position in this text. Column 0 stands for the line's op.
  void showProblems(const QList<std::pair<Position, Problem>>& problems);

signals:
  /// The user put the cursor somewhere.
  void userMoved();
  void controlClicked();
  void viewportChanged();
  /// `showText` has replaced the text. It does not emit `textChanged`.
  void textReplaced();

protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  /// Scintilla asks for this before it paints text that has no styles yet.
  virtual void styleUpTo(int end);

  virtual void restyle();

private:
  void fitWrapping();
  /// Returns the first visible line that puts `line` on `row`.
  int topFor(int line, long row) const;
  void fitMargin();
  int offsetOf(std::string_view part) const;
  void annotate(int line, const QList<Problem>& problems);

  LoadedTextPtr text_;
  LineGaps* gaps_ = new LineGaps(*this);
  bool wraps_ = false;
  Syntax syntax_ = Syntax::Mlir;
  std::set<LinePart> hiddenParts_;
  // Marked lines are remembered, since Scintilla would visit every line to clear all marks.
  std::vector<int> selectedLines_;
  /// These lines count from 0.
  std::vector<int> annotatedLines_;
  QList<std::pair<Position, Problem>> problems_;
  /// Messages wrap at this many characters.
  int messageWidth_ = 96;
};

} // namespace passlens
