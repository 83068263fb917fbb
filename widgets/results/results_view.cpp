#include "widgets/results/results_view.h"

#include "core/model/common/words.h"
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
  return (shown.comparison.agrees() ? "All are within their bounds"
                                    : "Wrong: " + grouped(shown.comparison.wrongCount)) +
         "; the largest difference is " + largest + '.';
}

} // namespace

ResultsView::ResultsView(Timeline& passes, ExecutionResults& results)
    : Pane(passes), results_(results), value_(new QComboBox), base_(new QComboBox),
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

  connect(this, &Pane::currentStepChanged, this, &ResultsView::invalidate);
  connect(&results, &ExecutionResults::changed, this, &ResultsView::invalidate);
  connect(&results, &ExecutionResults::executed, this, [this](StepIndex step) {
    if (const QList<CapturedValue>& probed = results_.execution(step)->probed; !probed.isEmpty())
      chosenValue_ = probed.last().name;
    invalidate();
  });
  connect(&results, &ExecutionResults::blamed, this, [this](const Verdict& verdict) {
    goesToWorst_ = verdict.mismatch.has_value();
    chosenValue_ = verdict.mismatch ? verdict.mismatch->name : chosenValue_;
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

Task<> ResultsView::refresh() {
  isShowing_ = false;
  emit shownChanged();
  const StepIndex step = timeline().current();
  const Execution* execution = results_.execution(step);
  const QString title = timeline().titleOf(step);
  if (!hasIr(step))
    co_return;
  if (!execution)
    co_return showMessage(
        !results_.activity().isEmpty()
            ? results_.activity() + "…"
            : title + " has not been executed.\nRun (Ctrl+R) executes it. Find wrong "
                      "step (Ctrl+B) looks for the first pass that changes the result.");
  const QList<CapturedValue> values = execution->observables() + execution->probed;
  if (values.isEmpty())
    co_return showMessage(execution->failure
                              ? title + " has no result: " + execution->failure->message + '.'
                              : title + " returns nothing. Output has what it printed.");
  listChoices(*execution);
  co_await showValue(values[value_->currentIndex()], *execution);
}

void ResultsView::listChoices(const Execution& execution) {
  value_->clear();
  for (const CapturedValue& value : execution.observables() + execution.probed)
    value_->addItem(value.name);
  value_->setCurrentText(chosenValue_);
  base_->clear();
  base_->addItem("On its own", -1);
  for (const Step& step : timeline().steps())
    if (const Execution* other = results_.execution(step.index);
        other && other != &execution && !other->failure)
      base_->addItem("Against s" + timeline().titleOf(step.index).sliced(1), step.index.value);
  base_->setCurrentIndex(std::max(0, base_->findData(chosenBase_)));
}

std::optional<CapturedValue> ResultsView::counterpartOf(const CapturedValue& value) const {
  const Execution* other = results_.execution({base_->currentData().toInt()});
  // The probed op may be a different op in each step. Then the last probed values are compared.
  const bool isLastProbed =
      value_->currentIndex() == value_->count() - 1 && value.name.contains(':');
  if (other && isLastProbed && !other->probed.isEmpty() &&
      other->probed.last().subject.source == value.subject.source)
    return other->probed.last();
  for (const CapturedValue& candidate :
       other ? other->observables() + other->probed : QList<CapturedValue>())
    if (candidate.name == value.name &&
        (!value.name.contains(':') || candidate.subject.source == value.subject.source))
      return candidate;
  return std::nullopt;
}

Task<> ResultsView::showValue(CapturedValue value, Execution execution) {
  showWaiting("Summing up…");
  const std::optional<CapturedValue> other = counterpartOf(value);
  // The judge has seen what the caller sees, against step 0, and step 0 against what is expected.
  const bool isFirst = timeline().current().value == 0;
  const Judgement* judged =
      !value.name.contains(':') && base_->currentData().toInt() == (isFirst ? -1 : 0)
          ? results_.judgement(timeline().current())
          : nullptr;
  const Judgement judgement = judged ? *judged : Judgement();
  const bool isWrong =
      judgement.mismatch && judgement.mismatch->name == value.name && judgement.mismatch->allowance;
  QStringList remarks = execution.notes;
  if (execution.failure)
    remarks.prepend(sentence(execution.failure->message));
  if (judgement.mismatch && !isWrong)
    remarks.prepend(sentence(judgement.mismatch->placedDescription()));
  if (!judgement.tolerance.isEmpty() && judgement.tolerance != "equality" &&
      (!isFirst || !results_.setup().expected.isEmpty()))
    remarks.prepend("Held to " + judgement.tolerance + '.');
  if (!other && base_->currentIndex() > 0)
    remarks.prepend("To compare it, probe the op in the other step too.");
  const auto shown =
      co_await inBackground([value, other, judgement, isWrong, criterion = results_.criterion()] {
        std::optional<Allowance> allowance = isWrong ? judgement.mismatch->allowance : std::nullopt;
        if (!isWrong && other)
          allowance = differenceOf(*other, {.tensor = value.tensor}, criterion).allowance;
        return std::make_shared<const ShownTensor>(value.tensor, allowance,
                                                   judgement.agreement == Agreement::Agrees);
      });
  const QString own = typeTextOf(shown->tensor.shape, shown->tensor.type) + " on " +
                      results_.setup().inputs.description() + ": " + summaryOf(shown->values) + '.';
  summary_->setText(
      (QStringList{own, comparisonTextOf(*shown)} + remarks +
       QStringList{QString(execution.isInterpreted() ? "Interpreted" : "Executed, with checks,") +
                   " in " + duration(execution.milliseconds) + '.'})
          .join(' ')
          .simplified());
  tensor_->setTensor(shown,
                     {other ? timeline().titleOf({base_->currentData().toInt()}) : "Expected",
                      timeline().titleOf(timeline().current())});
  isShowing_ = true;
  showContent();
  if (std::exchange(goesToWorst_, false))
    goToWorst();
  emit shownChanged();
}

void ResultsView::goToWorst() {
  if (shown() && shown()->comparison.worst >= 0)
    tensor_->goToElement(shown()->comparison.worst);
}

} // namespace passlens
