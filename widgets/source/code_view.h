#pragma once

#include "widgets/code/code_edit.h"
#include "widgets/frame/pane.h"

namespace passlens {

/// The file that a recorded compiler was given, in its own language. A line selects its ops.
class CodeView : public Pane {
  Q_OBJECT

public:
  explicit CodeView(Timeline& shown);

  CodeEdit* edit() const { return edit_; }

private:
  Task<> refresh() override;
  void showSelection();
  Task<> selectLine(int line);

  CodeEdit* edit_;
  Job selecting_;
};

} // namespace passlens
