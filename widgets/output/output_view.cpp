#include "widgets/output/output_view.h"

#include "widgets/frame/controls.h"

namespace passlens {

OutputView::OutputView(Workbench& workbench) : Pane(workbench), text_(new QPlainTextEdit) {
  text_->setAccessibleName("Output");
  text_->setReadOnly(true);
  text_->setFont(codeFont());
  text_->setFrameShape(QFrame::NoFrame);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  tightColumn(content())->addWidget(text_);
  setFocusProxy(text_);
  connect(&workbench, &Workbench::currentChanged, this, &OutputView::invalidate);
  connect(&workbench.trials(), &Trials::changed, this, &OutputView::invalidate);
}

void OutputView::refresh() {
  const Step step = workbench().passSteps().value(workbench().currentPass().value);
  QStringList lines;
  if (!step.printed.isEmpty())
    lines += step.printed;
  if (step.killedEngine())
    lines += step.cause + '.';
  lines += step.numberedFrames();
  if (const Execution* execution = workbench().trials().execution(workbench().currentPass());
      execution && !execution->printed.isEmpty())
    lines << "When it was executed, this step printed:" << execution->printed;
  text_->setPlainText(lines.join('\n'));
  if (lines.isEmpty())
    showMessage(
        "This step printed nothing. What a pass such as print-op-stats prints appears here.");
  else
    showContent();
}

} // namespace passlens
