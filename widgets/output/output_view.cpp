#include "widgets/output/output_view.h"

#include "widgets/frame/controls.h"

namespace passlens {

OutputView::OutputView(Timeline& shown, ExecutionResults& results)
    : Pane(shown), results_(results), text_(new QPlainTextEdit) {
  text_->setAccessibleName("Output");
  text_->setReadOnly(true);
  text_->setFont(codeFont());
  text_->setFrameShape(QFrame::NoFrame);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  tightColumn(content())->addWidget(text_);
  setFocusProxy(text_);
  connect(this, &Pane::currentStepChanged, this, &OutputView::invalidate);
  connect(&results, &ExecutionResults::changed, this, &OutputView::invalidate);
}

Task<> OutputView::refresh() {
  const Step step = timeline().steps().value(timeline().current().value);
  QStringList lines;
  if (!step.printed.isEmpty())
    lines += step.printed;
  if (step.killedEngine())
    lines += step.cause + '.';
  lines += step.numberedFrames();
  if (const Execution* execution = results_.execution(timeline().current());
      execution && !execution->printed.isEmpty())
    lines << "When it was executed, this step printed:" << execution->printed;
  text_->setPlainText(lines.join('\n'));
  if (lines.isEmpty())
    showMessage(
        "This step printed nothing. What a pass such as print-op-stats prints appears here.");
  else
    showContent();
  co_return;
}

} // namespace passlens
