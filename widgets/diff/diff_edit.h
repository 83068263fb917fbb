#pragma once

#include "widgets/code/code_edit.h"

namespace passlens {

/// One side of a diff. A row has no colours until `highlightLine`, so what is never seen costs
/// nothing.
class DiffEdit : public CodeEdit {
public:
  explicit DiffEdit(const QString& accessibleName);

  /// Returns the scroll position, with x in pixels and y in rows.
  QPoint scrollPlace() const;
  void setScrollPlace(QPoint place);

  /// The row must still be blank.
  void fillRow(int row, std::string_view text);
  /// Shows a text with the same rows, and leaves the view, the cursor and the selection where they
  /// are.
  void exchangeText(const LoadedTextPtr& text);

protected:
  void styleUpTo(int end) override;
};

} // namespace passlens
