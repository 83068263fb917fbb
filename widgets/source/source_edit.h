#pragma once

#include "core/client/async/task.h"
#include "core/model/text/long_runs.h"
#include "widgets/code/code_edit.h"

namespace passlens {

/// An editor of a user's file, in which each long run of weights is one chip with its size.
class SourceEdit : public CodeEdit {
  Q_OBJECT

public:
  SourceEdit() : CodeEdit("Source") {}

  QByteArray fileText() const { return runs_.restore(bytes()); }
  /// Keeps the cursor and the scroll position, and can be undone.
  void setFileText(const QByteArray& text);
  /// Starts afresh, with nothing to undo. A large text is loaded in the background.
  Task<> openFileText(QByteArray text);

  /// These convert a position in the file to the same position in the editor, and back.
  Position shownPosition(Position inFile) const;
  Position filePosition(Position shown) const;

protected:
  QMimeData* toMimeData(const QByteArray& text, bool isRectangular) const override;

private:
  void labelRuns();

  LongRuns runs_;
};

} // namespace passlens
