#pragma once

#include "widgets/code/code_edit.h"

namespace passlens {

/// One side of a diff. A row has no colours until `highlightLine`, so what is never seen costs
/// nothing.
class DiffEdit : public CodeEdit {
public:
  explicit DiffEdit(const QString& accessibleName);

  struct ScrollPlace {
    long pixelsLeft = 0;
    /// The row at the top, counted from 0, and how many of its wrapped parts are above the view.
    long row = 0;
    long partsAbove = 0;
    bool operator==(const ScrollPlace&) const = default;
  };
  ScrollPlace scrollPlace() const;
  void setScrollPlace(const ScrollPlace& place);
  /// Returns the rows that may be on screen, without those in gaps.
  std::vector<int> rowsInView() const;

  /// The row must still be blank.
  void fillRow(int row, std::string_view text);
  /// Shows a text with the same rows, and leaves the view, the cursor and the selection where they
  /// are.
  void exchangeText(const LoadedTextPtr& text);

protected:
  void styleUpTo(int end) override;
  void restyle() override;
};

} // namespace passlens
