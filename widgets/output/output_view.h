#pragma once

#include "core/client/analysis/execution_results.h"
#include "widgets/frame/pane.h"

#include <QPlainTextEdit>

namespace passlens {

/// What the current step's pass and its execution printed, and the backtrace if it crashed.
class OutputView : public Pane {
  Q_OBJECT

public:
  OutputView(Timeline& shown, ExecutionResults& results);

  QString text() const { return text_->toPlainText(); }

private:
  Task<> refresh() override;

  const ExecutionResults& results_;
  QPlainTextEdit* text_;
};

} // namespace passlens
