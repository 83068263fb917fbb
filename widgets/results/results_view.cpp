#include "widgets/results/results_view.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

namespace passlens {
namespace {

QString comparisonTextOf(const ShownTensor& shown) {
  if (!shown.comparison.isSameShape)
    return "The other step's has another shape.";
  if (!shown.expected)
    return {};
  if (shown.comparison.worst < 0)
    return "All are equal.";
  const QString largest = shown.plot.nonFinite > 0
                              ? "not finite"
                              : brief(std::max(-shown.plot.minimum, shown.plot.maximum));
  return (shown.comparison.agrees() ? "All are within the tolerance"
                                    : "Wrong: " + grouped(shown.comparison.wrongCount)) +
         "; the largest difference is " + largest + '.';
}

} // namespace

ResultsView::ResultsView(Workbench& workbench)
    : Pane(workbench), value_(new QComboBox), base_(new QComboBox),
      summary_(wrappedLabel({}, "summary")), tensor_(new TensorView) {
  value_->setAccessibleName("Value");
  base_->setAccessibleName("Compare the value with");
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  for (QComboBox* box : {value_, base_}) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    tools_->addWidget(box, 1);
  }
  column->addWidget(summary_);
  column->addWidget(tensor_, 1);
  setFocusProxy(tensor_);

  Trials& trials = workbench.trials();
  connect(&workbench, &Workbench::currentChanged, this, &ResultsView::invalidate);
  connect(&trials, &Trials::changed, this, &ResultsView::invalidate);
  connect(&trials, &Trials::executed, this, [this, &trials](StepIndex step) {
    if (const QList<KeptValue>& probed = trials.execution(step)->probed; !probed.isEmpty())
      chosenValue_ = probed.last().name;
    invalidate();
  });
  connect(&trials, &Trials::blamed, this, [this](const Verdict& verdict) {
    goesToWorst_ = verdict.mismatch.has_value();
    chosenValue_ =
        verdict.mismatch
            ? this->workbench().trials().execution({})->outputs[verdict.mismatch->output].name
            : chosenValue_;
    chosenBase_ = 0;
    invalidate();
  });
  connect(value_, &QComboBox::textActivated, this, [this](const QString& name) {
    chosenValue_ = name;
    invalidate();
  });
  connect(base_, &QComboBox::activated, this, [this] {
    chosenBase_ = base_->currentData().toInt();
    invalidate();
  });
}

void ResultsView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextBesideIcon);
}

void ResultsView::refresh() {
  isShowing_ = false;
  emit shownChanged();
  const Trials& trials = workbench().trials();
  const StepIndex step = workbench().currentPass();
  const Execution* execution = trials.execution(step);
  const QString title = titleOf(workbench().passPlan(), step);
  if (!hasIr(step))
    return;
  if (!execution)
    return showMessage(!trials.activity().isEmpty()
                           ? trials.activity() + "…"
                           : title +
                                 " has not been executed.\nRun (Ctrl+R) executes it. Find wrong "
                                 "step (Ctrl+B) looks for the first pass that changes the result.");
  const QList<KeptValue> values = execution->outputs + execution->probed;
  if (values.isEmpty())
    return showMessage(execution->failure
                           ? title + " has no result: " + execution->failure->message + '.'
                           : title + " ran in " + duration(execution->milliseconds) +
                                 ", and returns nothing. Output has what it printed.");
  listChoices(*execution);
  showValue(values[value_->currentIndex()], *execution);
}

void ResultsView::listChoices(const Execution& execution) {
  value_->clear();
  for (const KeptValue& value : execution.outputs + execution.probed)
    value_->addItem(value.name);
  value_->setCurrentText(chosenValue_);
  base_->clear();
  base_->addItem("On its own", -1);
  for (const Step& step : workbench().passSteps())
    if (const Execution* other = workbench().trials().execution(step.index);
        other && other != &execution && !other->failure)
      base_->addItem("Against s" + titleOf(workbench().passPlan(), step.index).sliced(1),
                     step.index.value);
  base_->setCurrentIndex(std::max(0, base_->findData(chosenBase_)));
}

std::optional<Tensor> ResultsView::counterpartOf(const KeptValue& value) const {
  const Execution* other = workbench().trials().execution({base_->currentData().toInt()});
  // A probed op may be another in each step. Then its last value stands for it.
  const bool isLastProbed =
      value_->currentIndex() == value_->count() - 1 && value.name.contains(':');
  if (other && isLastProbed && !other->probed.isEmpty() &&
      other->probed.last().subject.source == value.subject.source)
    return other->probed.last().tensor;
  for (const KeptValue& candidate : other ? other->outputs + other->probed : QList<KeptValue>())
    if (candidate.name == value.name &&
        (!value.name.contains(':') || candidate.subject.source == value.subject.source))
      return candidate.tensor;
  return std::nullopt;
}

void ResultsView::showValue(const KeptValue& value, const Execution& execution) {
  showWaiting("Summing up…");
  const std::optional<Tensor> other = counterpartOf(value);
  QStringList remarks = execution.notes;
  if (execution.failure)
    remarks.prepend(sentence(execution.failure->message));
  if (!other && base_->currentIndex() > 0)
    remarks.prepend("To compare it, probe the op in the other step too.");
  inBackground(
      wanted(),
      [tensor = value.tensor, other, tolerance = workbench().trials().tolerance()] {
        return std::make_shared<const ShownTensor>(tensor, other, tolerance);
      },
      [this, remarks](const std::shared_ptr<const ShownTensor>& shown) {
        const QString own = typeTextOf(shown->tensor.shape, shown->tensor.type) + " on " +
                            workbench().trials().setup().inputs.description() + ": " +
                            summaryOf(shown->values) + '.';
        summary_->setText(
            (QStringList{own, comparisonTextOf(*shown)} + remarks).join(' ').simplified());
        tensor_->setTensor(shown);
        isShowing_ = true;
        showContent();
        if (std::exchange(goesToWorst_, false))
          goToWorst();
        emit shownChanged();
      });
}

void ResultsView::goToWorst() {
  if (shown() && shown()->comparison.worst >= 0)
    tensor_->goToElement(shown()->comparison.worst);
}

} // namespace passlens
