#pragma once

#include "widgets/code/find_bar.h"
#include "widgets/code/name_navigator.h"
#include "widgets/frame/pane.h"

namespace passlens {

/// A pane that shows MLIR text. The window's commands for text reach it through this.
class CodePane : public Pane {
  Q_OBJECT

public:
  /// Returns the editor that commands act on.
  virtual CodeEdit* edit() const = 0;
  virtual NameNavigator* names() const = 0;
  FindBar* findBar() const { return findBar_; }

protected:
  explicit CodePane(Timeline& shown) : Pane(shown), findBar_(new FindBar) {}

private:
  FindBar* findBar_;
};

} // namespace passlens
