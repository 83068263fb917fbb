#include "widgets/accuracy/accuracy_view.h"

#include "core/model/common/words.h"
#include "core/model/tensor/distribution.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QHeaderView>
#include <QSplitter>

namespace passlens {
namespace {

QLineEdit* numberField(const QString& accessibleName) {
  auto* field = new QLineEdit;
  field->setAccessibleName(accessibleName);
  field->setFixedWidth(field->fontMetrics().horizontalAdvance("-0.00000e+00") + 12);
  return field;
}

float numberIn(const QLineEdit* field, float otherwise) {
  bool isNumber = false;
  const float number = field->text().toFloat(&isNumber);
  return field->isModified() && isNumber ? number : otherwise;
}

} // namespace

AccuracyView::AccuracyView(Timeline& shown, RunSettings& settings, const ExecutionResults& results)
    : Pane(shown), settings_(settings), results_(results), functions_(new QComboBox),
      from_(numberField("From")), to_(numberField("To")), xLabel_(plainLabel("with x", "faint")),
      x_(numberField("Second argument")), summary_(wrappedLabel({}, "summary")),
      plot_(new AccuracyPlot), specialValues_(new QTreeWidget) {
  functions_->setAccessibleName("Function");
  functions_->setMaxVisibleItems(20);
  functions_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  for (const MathFunction& function : mathFunctions())
    functions_->addItem(function.name, function.name);
  styleAsList(specialValues_, "Special values");
  specialValues_->setHeaderLabels({"Special value", "Exact", "Approximated"});
  specialValues_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  specialValues_->header()->setStretchLastSection(true);
  QVBoxLayout* column = tightColumn(content());
  strip_ = addStrip(column);
  for (QWidget* control :
       std::initializer_list<QWidget*>{functions_, plainLabel("from", "faint"), from_,
                                       plainLabel("to", "faint"), to_, xLabel_, x_})
    strip_->addWidget(control);
  strip_->addStretch();
  auto* parts = new QSplitter;
  parts->addWidget(plot_);
  parts->addWidget(specialValues_);
  parts->setSizes({6000, 4000});
  column->addWidget(summary_);
  column->addWidget(parts, 1);
  setFocusProxy(plot_);
  setFunction("tanh");

  connect(functions_, &QComboBox::activated, this,
          [this] { setFunction(functions_->currentData().toString()); });
  for (const QLineEdit* field : {from_, to_, x_})
    connect(field, &QLineEdit::editingFinished, this, [this] {
      request_.x = numberIn(x_, request_.x);
      setRange({numberIn(from_, request_.range.from), numberIn(to_, request_.range.to)});
    });
  connect(plot_, &AccuracyPlot::rangeChosen, this, &AccuracyView::setRange);
  connect(&meter_, &EngineWorker::progressed, this, [this](double share) {
    say(QString("Trying every float: %1%…").arg(static_cast<int>(share * 100)));
  });
  connect(&shown, &Timeline::ended, this, &AccuracyView::invalidate);
  connect(this, &Pane::selectionChanged, this, &AccuracyView::invalidate);
  connect(this, &Pane::restarted, this, [this] {
    if (!probedText_.isSharedWith(timeline().session()->config().source))
      forgetModelValues();
  });
}

void AccuracyView::addTools(const QList<QAction*>& actions) {
  addToolButtons(strip_, actions, Qt::ToolButtonTextOnly);
}

void AccuracyView::setFunction(const QString& function) {
  const MathFunction& known = *mathFunctionNamed(function);
  request_.function = function;
  functions_->setCurrentIndex(functions_->findData(function));
  xLabel_->setVisible(function == "atan2");
  x_->setVisible(function == "atan2");
  forgetModelValues();
  setRange({known.from, known.to});
}

void AccuracyView::setRange(FloatRange range) {
  request_.range = range;
  for (const auto& [field, number] :
       {std::pair(from_, range.from), {to_, range.to}, {x_, request_.x}})
    field->setText(QString::number(number));
  if (isVisible() && asked_ != request_)
    measure(false);
}

void AccuracyView::tryEveryFloat() {
  measure(true);
}

void AccuracyView::cancel() {
  if (!isBusy())
    return;
  measuring_.cancel();
  forgetModelValues();
  say("Stopped.");
}

bool AccuracyView::isLeftExact() const {
  return settings_.config().pipeline.exactFunctions().contains(function());
}

void AccuracyView::setLeftExact(bool isExact) {
  Pipeline pipeline = settings_.config().pipeline;
  QStringList functions = pipeline.exactFunctions();
  functions.removeAll(function());
  pipeline.setExactFunctions(isExact ? functions << function() : functions);
  settings_.setPipeline(pipeline);
}

Task<> AccuracyView::refresh() {
  showContent();
  followModel();
  if (asked_ != request_)
    measure(false);
  co_return;
}

void AccuracyView::followModel() {
  const Session& session = *timeline().session();
  const Step before = session.steps().value(stepBeforeApproximation(session).value);
  QString suggested;
  for (int index = functions_->count() - 1; index >= 0; --index) {
    const QString name = functions_->itemData(index).toString();
    const auto kind = std::ranges::find(before.opCounts, "math." + name, &OpCount::name);
    functions_->setItemText(index, kind == before.opCounts.end()
                                       ? name
                                       : name + " (" + counted(kind->count, "op") + ')');
    suggested = kind == before.opCounts.end() || (!suggested.isEmpty() && suggested == followed_)
                    ? suggested
                    : name;
  }
  for (const Relative& relative : timeline().selection().history().relatives)
    if (relative.name.startsWith("math.") && mathFunctionNamed(relative.name.sliced(5)) &&
        relative.first <= before.index)
      suggested = relative.name.sliced(5);
  if (!suggested.isEmpty() && std::exchange(followed_, suggested) != suggested &&
      suggested != function())
    setFunction(suggested);
}

void AccuracyView::measure(bool isExhaustive) {
  asked_ = request_;
  AccuracyRequest job = request_;
  job.isExhaustive = isExhaustive;
  measuring_.start(measureAccuracy(meter_, job), [this](const Result<Accuracy>& accuracy) {
    accuracy ? showAccuracy(*accuracy) : say(sentence(accuracy.error().message));
  });
  say(summary().isEmpty() || isExhaustive ? "Measuring…" : summary());
}

void AccuracyView::say(const QString& text) {
  summary_->setText(text);
  emit changed();
}

void AccuracyView::showAccuracy(const Accuracy& accuracy) {
  plot_->setAccuracy(accuracy);
  specialValues_->clear();
  QList<SpecialValue> values = accuracy.specialValues;
  std::ranges::stable_partition(values, &Sample::isWrong, &SpecialValue::sample);
  for (const auto& [kind, sample] : values) {
    auto* row = new QTreeWidgetItem(specialValues_, {textOf(sample.input),
                                                     textOf(static_cast<float>(sample.expected)),
                                                     textOf(sample.observed)});
    row->setToolTip(0, sentence(kind) +
                           (sample.isWrong() ? " The result is wrong." : " The result is right."));
    row->setIcon(0, sample.isWrong() ? iconOf(Severity::Error) : icon("check", &Theme::good));
  }
  say(modelNote_ + "In the plot: " + accuracy.description() + '.' +
      (function() == "rsqrt"
           ? " The pass approximates rsqrt only with its option avx2, on vectors of eight."
           : ""));
}

void AccuracyView::forgetModelValues() {
  probing_.cancel();
  probedText_.clear();
  if (!std::exchange(modelNote_, {}).isEmpty())
    asked_.reset();
  plot_->setBand({});
}

void AccuracyView::markModelValues() {
  forgetModelValues();
  probedText_ = timeline().session()->config().source;
  say("Executing the model…");
  probing_.start(findModelValues(), [this] { emit changed(); });
  emit changed();
}

Task<> AccuracyView::findModelValues() {
  const auto inputs = co_await probeMathInputs(timeline().session(), results_.setup(), function(),
                                               timeline().selection().source());
  if (!inputs)
    co_return say("The model's values are not known: " + inputs.error().message + '.');
  const QString ops = inputs->ops == 1 && inputs->source
                          ? QString("the %1 of line %2").arg(function()).arg(inputs->source.line)
                          : counted(inputs->ops, "op") + " of " + function();
  const QString lead = "On " + results_.setup().inputs.description() + ", ";
  if (!inputs->range)
    co_return say(lead + "no finite value reaches " + function() + '.');

  const FloatRange band = *inputs->range;
  request_.x = 1;
  measuring_.start(
      measureAccuracy(meter_, {function(), band}), [=, this](const Result<Accuracy>& there) {
        if (!there)
          return say(sentence(there.error().message));
        const Sample worst = there->worst.value_or(Sample());
        modelNote_ =
            lead +
            QString("%1 gets %2 from %3 to %4, the green band. The error there is at most %5 ulp. ")
                .arg(ops, function() == "atan2" ? "y / |x|" : "values", brief(band.from),
                     brief(band.to), QString::number(worst.ulp(), 'g', 3));
        if (inputs->nonFinite > 0)
          modelNote_ += "Not finite: " + counted(inputs->nonFinite, "value") + "; see the table. ";
        for (const QString& note : inputs->notes)
          modelNote_ += note + ' ';
        plot_->setBand(band);
        const MathFunction& usual = *mathFunctionNamed(function());
        asked_.reset();
        setRange({std::min(usual.from, band.from), std::max(usual.to, band.to)});
      });
}

} // namespace passlens
