#pragma once

#include "widgets/frame/pane.h"

#include <QPlainTextEdit>

namespace passlens {

/// What the current step's pass and its execution printed, and the backtrace if it crashed.
class OutputView : public Pane {
  Q_OBJECT

public:
  explicit OutputView(Workbench& workbench);

  QString text() const { return text_->toPlainText(); }

private:
  void refresh() override;

  QPlainTextEdit* text_;
};

} // namespace passlens
