#include "widgets/compare/compare_view.h"

#include "core/client/files/files.h"
#include "core/model/common/words.h"
#include "core/model/pipeline/opt_command.h"
#include "widgets/frame/controls.h"

#include <QFileInfo>
#include <QLineEdit>

namespace passlens {

CompareView::CompareView(Timeline& shown, RunSettings& settings, const ExecutionResults& results)
    : CodePane(shown), settings_(settings), results_(results),
      summary_(wrappedLabel({}, "verdict")), tables_(new PairTables),
      titles_{elidedLabel("title"), elidedLabel("title")},
      sides_(new SideBySide({titles_.before, titles_.after})), diffPages_(new QStackedWidget),
      lack_(messageLabel()) {
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  for (const Side side : bothSides) {
    tools_->addWidget(plainLabel(nameOf(side), "title"));
    tools_->addWidget(fields_[side] = makeField(side), 1);
  }
  diffPages_->addWidget(lack_);
  diffPages_->addWidget(sides_);
  auto* rows = new QSplitter(Qt::Vertical);
  rows->setChildrenCollapsible(false);
  rows->addWidget(tables_);
  rows->addWidget(diffPages_);
  rows->setSizes({3800, 6200});
  column->addWidget(summary_);
  column->addWidget(rows, 1);
  column->addWidget(findBar());
  setFocusProxy(tables_);

  connect(&settings, &RunSettings::baselineChanged, this, [this] { keep(nullptr); });
  connect(this, &Pane::restarted, this, [this] {
    // If B reruns with the same pipeline, a tool, a plugin or a limit may have changed for A too.
    if (std::exchange(latestPipeline_, pipelineOn(Side::After)) == pipelineOn(Side::After))
      baseline_.follow(nullptr);
    restart();
  });
  connect(&shown, &Timeline::inputInfoChanged, this, &CompareView::invalidate);
  const auto forgetResults = [this] {
    executing_.cancel();
    resultComparison_.reset();
    showSummary();
  };
  connect(&results, &ExecutionResults::setupChanged, this, forgetResults);
  connect(&settings, &RunSettings::codegenChanged, this, forgetResults);
  connect(tables_, &PairTables::chosen, this, [this] { printing_.start(showChosenPair()); });
  connect(sides_, &SideBySide::opChosen, this, [this](Side side, const ListedOp& op) {
    if (side == Side::After || (comparison_ && *comparison_ && (*comparison_)->runs() == Runs::Two))
      timeline().selection().pick({.source = op.source});
  });
}

void CompareView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextBesideIcon);
}

QComboBox* CompareView::makeField(Side side) {
  auto* field = new QComboBox;
  field->setAccessibleName("Pipeline " + nameOf(side));
  field->setToolTip(
      QString(side == Side::Before ? "The baseline" : "The pipeline of the timeline") +
      ": a preset, or passes with their options. Enter runs it.");
  field->setEditable(true);
  field->setInsertPolicy(QComboBox::NoInsert);
  field->setCompleter(nullptr);
  field->addItems(presetNames());
  connect(field, &QComboBox::textActivated, this,
          [this, side](const QString& text) { choose(side, text); });
  connect(field->lineEdit(), &QLineEdit::returnPressed, this,
          [this, side, field] { choose(side, field->currentText()); });
  return field;
}

const Pipeline& CompareView::pipelineOn(Side side) const {
  return side == Side::Before ? settings_.baseline() : settings_.config().pipeline;
}

void CompareView::keep(std::shared_ptr<Session> run) {
  kept_ = std::move(run);
  restart();
  emit changed();
}

Result<> CompareView::keepFile(const QString& path) {
  const Result<Source> source = readSource(path);
  if (!source)
    return source.error();
  RunConfig config = settings_.config().withPipeline(settings_.config().pipeline);
  config.fileName = path;
  config.source = source->bytes;
  config.editedFiles = timeline().session()->config().editedFiles;
  config.loading.part = timeline().source().bringsPasses ? config.loading.part : 0;
  // Code is let out of the sandbox, and a command is run, for one file only.
  config.loading.mayRunCommand = false;
  Limits limits = settings_.limits();
  limits.isSandboxed = true;
  keep(Session::start({config}, limits));
  return {};
}

QString CompareView::fieldTextOn(Side side) const {
  if (side == Side::Before && kept_)
    return "The kept run of " + QFileInfo(kept_->config().fileName).fileName();
  return timeline().source().runsPipeline
             ? textOf(pipelineOn(side))
             : QFileInfo(timeline().session()->config().fileName).fileName();
}

void CompareView::choose(Side side, const QString& text) {
  // The text does not hold all of a pipeline that was made from a preset.
  if (text == fieldTextOn(side))
    return showSummary();
  if (side == Side::Before && text == textOf(pipelineOn(side)))
    return keep(nullptr);
  const auto command = parseOptCommand(text);
  if (!command)
    return summary_->setText(nameOf(side) + " cannot be read: " + command.error().message + '.');
  side == Side::Before ? settings_.setBaseline(command->pipeline)
                       : emit pipelineTyped(command->pipeline);
}

void CompareView::restart() {
  for (Job* job : {&comparing_, &printing_, &executing_})
    job->cancel();
  comparison_.reset();
  resultComparison_.reset();
  waitsToExecute_ = false;
  if (!isVisible() && baseline_.session() &&
      !baseline_.session()->config().source.isSharedWith(timeline().session()->config().source))
    baseline_.follow(nullptr);
  invalidate();
}

Task<> CompareView::refresh() {
  if (!timeline().source().runsPipeline && !kept_)
    co_return showMessage(
        "To compare two logs, choose “Compare with another file” in the Pipeline menu, "
        "or keep this run as A there and open the other log.");
  showContent();
  if (comparison_ || comparing_.isRunning())
    co_return;
  for (const Side side : bothSides) {
    fields_[side]->setEditText(fieldTextOn(side));
    fields_[side]->setEnabled(timeline().source().runsPipeline);
    fields_[side]->lineEdit()->home(false);
  }
  startBaseline();
  tables_->setEnabled(false);
  showLack({});
  comparing_.start(compareRuns({baseline_.session(), timeline().session()}),
                   [this](const Result<RunComparison>& comparison) { showComparison(comparison); });
  showSummary();
}

void CompareView::startBaseline() {
  const std::shared_ptr<Session>& own = timeline().session();
  const protocol::Run request = baselineRequestFor(*own, settings_.baseline());
  const Session* last = baseline_.session().get();
  if (kept_ || request == own->request())
    baseline_.follow(kept_ ? kept_ : own);
  else if (!last || last->request() != request || last->limits() != own->limits() ||
           (!last->isRunning() && last->steps().size() != last->plan().size()))
    baseline_.follow(Session::start(request, own->limits()));
}

void CompareView::showComparison(const Result<RunComparison>& comparison) {
  comparison_ = comparison;
  showSummary();
  if (!comparison)
    return;
  tables_->setEnabled(true);
  tables_->showPairs(*comparison);
  printing_.start(showChosenPair());
  if (std::exchange(waitsToExecute_, false))
    execute();
}

void CompareView::showSummary() {
  if (!comparison_ && !comparing_.isRunning())
    return;
  QStringList sentences{
      !comparison_    ? "Waiting for both runs…"
      : !*comparison_ ? sentence(comparison_->error().message)
      : baseline_.session() == timeline().session()
          ? (kept_
                 ? "A and B are one run. Change the pipeline, run it again, or open another file."
                 : "A and B are one pipeline. Type another above, or change B in the Pipeline tab.")
          : (*comparison_)->description()};
  if (executing_.isRunning())
    sentences += "Executing and timing both…";
  else if (resultComparison_)
    sentences += resultComparison_->description();
  summary_->setText(sentences.join('\n'));
  emit changed();
}

void CompareView::showLack(const QString& text) {
  sides_->forget();
  lack_->setText(text);
  diffPages_->setCurrentWidget(lack_);
}

Task<> CompareView::showChosenPair() {
  if (!comparison_ || !*comparison_ || tables_->chosenRow() < 0)
    co_return;
  const RunComparison& comparison = **comparison_;
  const StepPair pair = comparison.pairs[tables_->chosenRow()];
  tables_->showCounts(comparison.stepOf(pair, Side::Before), comparison.stepOf(pair, Side::After));
  Both<PagePtr> pages;
  for (const Side side : bothSides) {
    const Result<PagePtr> page = co_await timelineOn(side).page(
        pair.steps[side], pair.scope.isEmpty() || comparison.stepOf(pair, side).doubts.isAlone
                              ? QString()
                              : "::" + pair.scope);
    if (!page)
      co_return showLack(nameOf(side) + " cannot be shown: " + page.error().message + '.');
    pages[side] = *page;
  }
  const DiffPtr diff = co_await SideBySide::compare(pages, comparison.runs());
  for (const Side side : bothSides)
    titles_[side]->setText(nameOf(side) + " · " + timelineOn(side).titleOf(pair.steps[side]));
  diffPages_->setCurrentWidget(sides_);
  sides_->showDiff(diff, *pair.isSame ? "The same" : "Only names differ");
  sides_->moveToRow(diff->openingRow(), 3);
  emit changed();
}

void CompareView::execute() {
  waitsToExecute_ = comparing_.isRunning();
  if (!comparison_ || !*comparison_)
    return;
  resultComparison_.reset();
  executing_.start(compareResults((*comparison_)->sessions, results_.setup(), settings_.codegen()),
                   [this](const ResultComparison& results) {
                     resultComparison_ = results;
                     showSummary();
                   });
  showSummary();
}

bool CompareView::isBusy() const {
  return (comparing_.isRunning() && baseline_.isRunning()) || executing_.isRunning();
}

void CompareView::cancel() {
  waitsToExecute_ = false;
  if (!isBusy())
    return;
  executing_.cancel();
  baseline_.session()->stop();
  showSummary();
}

} // namespace passlens
