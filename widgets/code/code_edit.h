#pragma once

#include "core/model/problem.h"
#include "widgets/code/loaded_text.h"

#include <Qsci/qsciscintilla.h>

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
  enum Margin { NumberMargin, SignMargin, FoldMargin };

  explicit CodeEdit(const QString& accessibleName);
  ~CodeEdit() override;

  /// Valid until the text changes.
  std::string_view bytes() const;
  std::string_view lineText(int line) const;
  /// Read-only or not. It is one step to undo.
  void setBytes(const QByteArray& text);
  /// In place of its own text, without undo. What this editor marked in the last one is cleared.
  void showText(const LoadedTextPtr& text);

  int cursorOffset() const;
  int cursorLine() const;
  void indicate(Indicator indicator, std::string_view part);
  void clearIndicator(Indicator indicator);

  /// The row of the screen that a line is in, from 0, if it is in view.
  std::optional<int> rowOf(int line) const;
  /// Unfolds a line, and scrolls it to `row`, or else into view. Moves no cursor.
  void scrollTo(int line, std::optional<int> row = {});
  /// Moves the cursor too. `userMoved` does not follow.
  void moveTo(int offset);
  /// Of the innermost region at the cursor.
  void toggleFold();
  /// Leaves modules and functions open.
  void foldInnerRegions();
  /// Line 0 is ignored.
  void markSelectedLines(const std::vector<int>& lines);
  const std::vector<int>& selectedLines() const { return selectedLines_; }

  /// Each problem with its place in this text. At column 0 it is about the line's op.
  void showProblems(const QList<std::pair<Position, Problem>>& problems);

signals:
  /// The user put the cursor somewhere.
  void userMoved();
  void controlClicked();
  void viewportChanged();
  /// By `showText`, for which there is no `textChanged`.
  void textReplaced();

protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  /// Scintilla asks for this before it paints text that has no styles yet.
  virtual void styleUpTo(int end);

private:
  void restyle();
  void fitMargin();
  int offsetOf(std::string_view part) const;
  void annotate(int line, const QList<Problem>& problems);

  LoadedTextPtr text_;
  // Scintilla would visit every line to clear them, as it must where edits move them.
  std::vector<int> selectedLines_;
  /// From 0.
  std::vector<int> annotatedLines_;
  QList<std::pair<Position, Problem>> problems_;
  /// In characters.
  int messageWidth_ = 96;
};

} // namespace passlens
