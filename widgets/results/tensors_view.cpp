#include "widgets/results/tensors_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QHeaderView>

namespace passlens {

TensorsView::TensorsView(Timeline& passes, ExecutionResults& results)
    : Pane(passes), results_(results), against_(new QComboBox), summary_(elidedLabel("faint")),
      table_(new QTreeWidget) {
  styleAsList(table_, "Tensors");
  table_->setHeaderLabels(
      {"Line", "Op", "Type", "Least", "Greatest", "Mean", "Not finite", "Error", ""});
  table_->header()->setStretchLastSection(true);
  against_->setAccessibleName("Step that errors are measured against");
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  tools_->addWidget(against_);
  tools_->addWidget(summary_, 1);
  column->addWidget(table_);
  setFocusProxy(table_);

  connect(this, &Pane::currentStepChanged, this, [this] {
    seeksNotFinite_ = false;
    invalidate();
  });
  connect(this, &Pane::restarted, this, [this] { chosenAgainst_ = {}; });
  connect(&results, &ExecutionResults::changed, this, &TensorsView::invalidate);
  connect(&results, &ExecutionResults::measured, this, [this] {
    if (std::exchange(seeksNotFinite_, false))
      goToFirstNotFinite();
  });
  connect(against_, &QComboBox::activated, this, [this] {
    chosenAgainst_ = {against_->currentData().toInt()};
    measure();
  });
  connect(table_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
    if (const auto* measured = results_.measurement(timeline().current()); measured && row)
      pick(measured->tensors.value(table_->indexOfTopLevelItem(row)));
  });
}

void TensorsView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextOnly);
}

void TensorsView::measure() {
  results_.measure(timeline().current(), chosenAgainst_);
}

void TensorsView::pick(const TensorStatistics& tensor) {
  if (tensor.subject.op != OpId::None)
    timeline().selection().pick({timeline().current(), {tensor.subject.op}, tensor.subject.source});
}

void TensorsView::goToFirstNotFinite() {
  const auto* measured = results_.measurement(timeline().current());
  seeksNotFinite_ = !measured;
  if (!measured)
    return measure();
  if (const TensorStatistics* first = firstNotFinite(measured->tensors)) {
    table_->setCurrentItem(
        table_->topLevelItem(static_cast<int>(first - measured->tensors.data())));
    pick(*first);
  }
}

void TensorsView::listSteps(StepIndex against) {
  against_->clear();
  for (const StepIndex step : candidatesOf(*timeline().session()))
    against_->addItem("Error against s" + timeline().titleOf(step).sliced(1), step.value);
  against_->setCurrentIndex(against_->findData(against.value));
}

Task<> TensorsView::refresh() {
  const StepIndex step = timeline().current();
  const auto* measured = results_.measurement(step);
  if (!hasIr(step))
    co_return;
  if (!measured)
    co_return showMessage(results_.activity().isEmpty()
                              ? "Measure every tensor (Ctrl+I, T) executes this step, and lists "
                                "the range of each value."
                              : results_.activity() + "…");
  if (measured->tensors.isEmpty())
    co_return showMessage(measured->failure
                              ? sentence(measured->failure->message)
                              : "The functions of this step have no tensor and write no memref.");

  const QSignalBlocker quiet(table_);
  table_->clear();
  for (const TensorStatistics& tensor : measured->tensors) {
    const Distribution& values = tensor.values;
    const auto ifFinite = [&](double number) {
      return values.bins.isEmpty() ? QString() : brief(number);
    };
    auto* row = new QTreeWidgetItem(
        table_, {tensor.subject.source ? QString::number(tensor.subject.source.line) : "",
                 tensor.opName, tensor.type, ifFinite(values.minimum), ifFinite(values.maximum),
                 ifFinite(values.mean), values.nonFinite > 0 ? grouped(values.nonFinite) : "",
                 tensor.error ? brief(*tensor.error) : ""});
    alignRight(row, {0, 3, 4, 5, 6, 7});
    row->setForeground(6, theme().error);
  }
  table_->header()->resizeSections(QHeaderView::ResizeToContents);
  listSteps(measured->against);
  const TensorStatistics* first = firstNotFinite(measured->tensors);
  summary_->setText(measured->failure ? sentence(measured->failure->message)
                    : first ? QString("The %1 of line %2 is the first that is not finite.")
                                  .arg(first->opName)
                                  .arg(first->subject.source.line)
                            : "Every op's result is finite.");
  showContent();
}

} // namespace passlens
