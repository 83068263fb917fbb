#include "app/window/views.h"

#include "core/model/common/words.h"
#include "widgets/codegen/codegen_chooser.h"
#include "widgets/frame/controls.h"

#include <QApplication>
#include <QDockWidget>

namespace passlens {

Views::Views(Workbench& workbench)
    : timeline(new TimelineView(workbench.passes(), workbench.results())),
      finder(new StepFinder(workbench.passes())), function(new FunctionChooser(workbench.passes())),
      ir(new IrView(workbench.passes())), diff(new DiffView(workbench.passes())),
      source(new SourceView(workbench.passes(), workbench.document())),
      code(new CodeView(workbench.passes())),
      pipeline(new PipelineEditor(workbench.passes(), workbench.settings())),
      problems(new ProblemsView(workbench.passes(), workbench.targetCheck())),
      output(new OutputView(workbench.passes(), workbench.results())),
      opCounts(new OpCountsView(workbench.passes())), graph(new GraphView(workbench.passes())),
      inspector(new InspectorView(workbench.passes(), workbench.targetCheck())),
      results(new ResultsView(workbench.passes(), workbench.results())),
      tensors(new TensorsView(workbench.passes(), workbench.results())),
      rewrites(new RewritesView(workbench.timelines(), workbench.settings())),
      headroom(new HeadroomView(workbench.passes(), workbench.targetCheck())),
      accuracy(new AccuracyView(workbench.passes(), workbench.settings(), workbench.results())),
      compare(new CompareView(workbench.passes(), workbench.settings(), workbench.results())),
      machineCode(new MachineCodeView(workbench.passes(), workbench.machineCode(),
                                      MachineCodeView::Form::Full)),
      profile(new ProfileView(workbench.passes(), workbench.profiler(), workbench.machineCode(),
                              workbench.settings())),
      memory(new MemoryView(workbench.passes(), workbench.profiler())),
      script(new ScriptView(workbench.timelines(), workbench.scripts(), workbench.document())),
      workbench_(workbench), tabs_(new QTabWidget), details_(new QTabWidget),
      beside_(new QTabWidget), timelineDock_(makeDock("Timeline", timelineWithFinder())),
      detailsDock_(makeDock("Details", details_)), graphDock_(makeDock("Graph", beside_)),
      inspectorDock_(makeDock("Inspector", inspector)),
      idlePanes_(new IdlePanes(*this, workbench.timelines(), inspectorDock_, detailsDock_)) {
  setWindowFlags(Qt::Widget);
  tabs_->addTab(ir, "IR");
  tabs_->addTab(diff, "Diff");
  tabs_->addTab(source, "Source");
  tabs_->addTab(pipeline, "Pipeline");
  tabs_->addTab(results, "Results");
  tabs_->addTab(compare, "Compare");
  tabs_->setTabVisible(tabs_->addTab(code, "Code"), false);
  tabs_->setTabVisible(tabs_->addTab(machineCode, "Machine code"), false);
  addCodegenChooser(machineCode->tools(), workbench.settings());
  beside_->addTab(graph, "Graph");
  beside_->addTab(script, "Script");
  beside_->tabBar()->setAccessibleName("Views beside the IR");
  beside_->tabBar()->hide();
  tabs_->tabBar()->setAccessibleName("Main views");
  details_->tabBar()->setAccessibleName("Details");
  setCentralWidget(tabs_);
  details_->addTab(problems, "Problems");
  details_->addTab(headroom, "Headroom");
  details_->addTab(rewrites, "Rewrites");
  details_->addTab(accuracy, "Accuracy");
  details_->addTab(tensors, "Tensors");
  details_->addTab(profile, "Profile");
  details_->addTab(memory, "Memory");
  details_->addTab(output, "Output");
  details_->addTab(opCounts, "Op counts");
  // Only named tabs are in front again at the next launch. The others would be empty or enlarged.
  for (const auto& [view, name] :
       std::initializer_list<std::pair<QWidget*, const char*>>{{diff, "diff"},
                                                               {source, "source"},
                                                               {rewrites, "rewrites"},
                                                               {output, "output"},
                                                               {opCounts, "op-counts"}})
    view->setObjectName(name);
  // The details dock needs no title bar, since its tabs name it.
  detailsDock_->setTitleBarWidget(new QWidget);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  arrangeAsUsual();

  connect(compare, &CompareView::pipelineTyped, pipeline, &PipelineEditor::take);
  connect(tabs_, &QTabWidget::currentChanged, this, &Views::frontTextChanged);
  connect(tabs_, &QTabWidget::currentChanged, this, &Views::fitTabs);
  connect(details_, &QTabWidget::currentChanged, this, &Views::fitDetails);
  for (const CodePane* pane : tabs_->findChildren<CodePane*>())
    connect(pane, &QStackedWidget::currentChanged, this, &Views::frontTextChanged);
  followWorkbench();
  followBackend();
  followScript();
}

void Views::followBackend() {
  Timeline& passes = workbench_.passes();
  connect(&passes, &Timeline::backendStageChanged, this, [this, &passes] {
    const bool isAtBackend = passes.backendStage().has_value();
    const bool hadKeyboard = tabs_->isAncestorOf(focusWidget());
    if (isAtBackend || tabs_->currentWidget() == machineCode)
      tabs_->setCurrentWidget(isAtBackend ? static_cast<QWidget*>(machineCode) : ir);
    tabs_->setTabVisible(tabs_->indexOf(machineCode), isAtBackend);
    if (hadKeyboard)
      tabs_->currentWidget()->setFocus();
  });
}

void Views::followScript() {
  connect(script, &ScriptView::documentChanged, this, [this] {
    const bool hasScript = script->document() != nullptr;
    if (beside_->tabBar()->isHidden() == hasScript)
      beside_->setCurrentWidget(hasScript ? static_cast<QWidget*>(script) : graph);
    beside_->tabBar()->setVisible(hasScript);
    graphDock_->setWindowTitle(hasScript ? "Graph and script" : "Graph");
  });
  connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* from, const QWidget* to) {
    if (script->isAncestorOf(from) != script->isAncestorOf(to))
      emit frontTextChanged();
  });
}

void Views::followWorkbench() {
  connect(&workbench_.timelines(), &TimelineStack::topChanged, this, [this] {
    // These views follow the user into a pass. The others always show the passes.
    for (Pane* pane :
         std::initializer_list<Pane*>{ir, diff, source, problems, opCounts, graph, inspector})
      pane->setTimeline(workbench_.timeline());
    // An edit of the script enters its pass again, and must not hide the new time.
    const bool isTuning = script->isAncestorOf(focusWidget()) && profile->isVisible();
    if (workbench_.timelines().isInsidePass() && !isTuning)
      details_->setCurrentWidget(rewrites);
  });
  connect(timeline, &TimelineView::partChosen, this, [this](int part) {
    LoadOptions options = workbench_.settings().config().loading;
    options.part = part;
    workbench_.passes().startOver();
    workbench_.settings().setLoadOptions(options);
  });
  // Most dumps of a log change nothing, so a log opens without them.
  connect(&workbench_.passes(), &Timeline::inputInfoChanged, this,
          [this, wasLog = false]() mutable {
            const bool isLog = workbench_.passes().source().bringsPasses;
            StepFilter filter = workbench_.passes().filter();
            filter.hidesUnchanged = isLog;
            if (std::exchange(wasLog, isLog) != isLog)
              workbench_.timelines().setFilter(filter);
          });
  // A recording has no text of its own to edit, but names the compiler's source file.
  connect(&workbench_.passes(), &Timeline::inputInfoChanged, this, [this] {
    const bool isRecording = workbench_.passes().source().isExact;
    tabs_->setTabVisible(tabs_->indexOf(code), isRecording);
    tabs_->setTabVisible(tabs_->indexOf(source), !isRecording);
  });
  connect(problems, &Pane::problemShown, this, &Views::showTextOfProblem);
  connect(problems, &Pane::problemsChanged, this, &Views::labelDetails);
  connect(&workbench_.passes(), &Timeline::currentChanged, this, &Views::labelDetails);
  connect(&workbench_.results(), &ExecutionResults::changed, this, &Views::labelDetails);
  connect(&workbench_.document(), &Document::opened, this, [this] { isFirstRun_ = true; });
  connect(&workbench_.passes(), &Timeline::startedOver, this,
          [this] { QTimer::singleShot(0, idlePanes_, &IdlePanes::startOver); });
  connect(&workbench_.passes(), &Timeline::stepAdded, this, [this](const Step& step) {
    if (step.index.value > 0 || workbench_.passes().hasBrokenEdit())
      return;
    const bool hasTosa = std::ranges::any_of(
        step.opCounts, [](const OpCount& op) { return op.name.startsWith("tosa."); });
    details_->setTabVisible(details_->indexOf(headroom), hasTosa);
    emit tosaChanged(hasTosa);
  });
  connect(&workbench_.document(), &Document::stateChanged, this, [this] {
    tabs_->setTabText(tabs_->indexOf(source),
                      workbench_.document().isModified() ? "Source •" : "Source");
  });
  // A file that does not even load opens at its first error.
  connect(&workbench_.passes(), &Timeline::stepsChanged, this, [this] {
    const Step* input = workbench_.timeline().step({});
    const bool lacksProblems =
        input && input->stopsRun() && workbench_.timeline().problems().isEmpty();
    if (input && !lacksProblems && std::exchange(isFirstRun_, false) && input->stopsRun())
      workbench_.timeline().showProblem(0);
  });
}

QWidget* Views::timelineWithFinder() const {
  auto* both = new QWidget;
  QVBoxLayout* column = tightColumn(both);
  column->addWidget(finder);
  addStrip(column)->addWidget(function, 1);
  column->addWidget(timeline, 1);
  return both;
}

QDockWidget* Views::makeDock(const QString& name, QWidget* content) {
  auto* dock = new QDockWidget(name, this);
  dock->setObjectName(name);
  dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
  dock->setWidget(content);
  return dock;
}

void Views::resetLayout() {
  enlarge(Enlarged::Nothing);
  stored_ = {};
  idlePanes_->whileShown([this] { arrangeAsUsual(); });
}

void Views::arrangeAsUsual() {
  addDockWidget(Qt::LeftDockWidgetArea, timelineDock_);
  addDockWidget(Qt::BottomDockWidgetArea, detailsDock_);
  addDockWidget(Qt::RightDockWidgetArea, graphDock_);
  // Only a very wide screen has room for a fourth column.
  const bool isWide = width() >= 2400;
  splitDockWidget(isWide ? graphDock_ : timelineDock_, inspectorDock_,
                  isWide ? Qt::Horizontal : Qt::Vertical);
  for (QDockWidget* dock : findChildren<QDockWidget*>())
    dock->show();
  giveUsualSizes([](QDockWidget*, Qt::Orientation) { return true; });
}

void Views::giveUsualSizes(const std::function<bool(QDockWidget*, Qt::Orientation)>& isMeant) {
  const auto resize = [&](Qt::Orientation way, const QList<std::pair<QDockWidget*, int>>& usual) {
    QList<QDockWidget*> docks;
    QList<int> sizes;
    for (const auto& [dock, size] : usual) {
      if (isMeant(dock, way)) {
        docks += dock;
        sizes += size;
      }
    }
    resizeDocks(docks, sizes, way);
  };
  const int side = std::min(timeline->sizeHint().width(), width() * 29 / 100);
  const int sides = dockWidgetArea(inspectorDock_) == dockWidgetArea(timelineDock_) ? 1 : 2;
  resize(Qt::Horizontal, {{timelineDock_, side},
                          {inspectorDock_, side},
                          {graphDock_, (width() - (sides * side)) * 42 / 100}});
  resize(Qt::Vertical, {{detailsDock_, height() / 4},
                        {timelineDock_, height() * 56 / 100},
                        {inspectorDock_, height() * 44 / 100}});
}

void Views::enlarge(Enlarged view) {
  if (view == Enlarged::Inspector)
    idlePanes_->wantInspector();
  if (view != enlarged_)
    idlePanes_->whileShown([&] { rearrangeFor(view); });
}

void Views::rearrangeFor(Enlarged view) {
  const int side = timelineDock_->width();
  tabs_->setVisible(view != Enlarged::Graph);
  if (std::exchange(enlarged_, view) == Enlarged::Nothing)
    usualState_ = saveState();
  else
    restoreState(usualState_);
  if (view == Enlarged::Nothing)
    return;
  if (view != Enlarged::Tab)
    detailsDock_->hide();
  if (view == Enlarged::Graph) {
    reveal(graph);
    return resizeDocks({timelineDock_, graphDock_}, {side, width() - side}, Qt::Horizontal);
  }
  graphDock_->hide();
  if (view != Enlarged::Inspector)
    return;
  addDockWidget(Qt::RightDockWidgetArea, inspectorDock_);
  reveal(inspector);
  resizeDocks({timelineDock_, inspectorDock_}, {side, (width() - side) * 55 / 100}, Qt::Horizontal);
}

void Views::fitTabs() {
  const QWidget* front = tabs_->currentWidget();
  if (!settledSize_.isValid())
    return;
  // Beside the graph, each side of a diff would be a few words wide.
  const bool stepsThroughScript = beside_->currentWidget() == script;
  if (front == compare || front == pipeline ||
      (front == diff && width() < 2400 && !stepsThroughScript))
    enlarge(front == compare ? Enlarged::Comparison : Enlarged::Tab);
  else if (enlarged_ == Enlarged::Comparison || enlarged_ == Enlarged::Tab)
    enlarge(Enlarged::Nothing);
}

void Views::fitDetails() {
  const QWidget* front = details_->currentWidget();
  if (front != headroom && front != accuracy && front != profile) {
    if (usualDetailsHeight_ > 0)
      resizeDocks({detailsDock_}, {std::exchange(usualDetailsHeight_, 0)}, Qt::Vertical);
  } else if (const int roomy = height() * (front == profile ? 40 : 58) / 100;
             detailsDock_->height() < roomy) {
    if (usualDetailsHeight_ == 0)
      usualDetailsHeight_ = detailsDock_->height();
    resizeDocks({detailsDock_}, {roomy}, Qt::Vertical);
  }
}

// Docks can only be sized once the window has a size to share out.
void Views::showEvent(QShowEvent* event) {
  QMainWindow::showEvent(event);
  if (settledSize_.isValid())
    return;
  idlePanes_->whileShown([this] { settleDocks(); });
  // A workspace may have chosen its view already.
  if (tabs_->currentIndex() > 0)
    stored_.frontTabs.removeIf(
        [this](const QString& name) { return tabs_->findChild<QWidget*>(name) != nullptr; });
  for (QTabWidget* tabs : {tabs_, details_})
    for (int tab = 0; tab < tabs->count(); ++tab)
      if (const QString name = tabs->widget(tab)->objectName();
          !name.isEmpty() && stored_.frontTabs.contains(name))
        tabs->setCurrentIndex(tab);
  fitTabs();
  QCoreApplication::instance()->installEventFilter(this);
}

// A window manager may give the window its real size only after it is shown.
void Views::resizeEvent(QResizeEvent* event) {
  QMainWindow::resizeEvent(event);
  if (settledSize_.isValid() && settledSize_ != window()->size() && !hasUserActed_) {
    enlarge(Enlarged::Nothing);
    idlePanes_->whileShown([this] { settleDocks(); });
    fitTabs();
  }
}

bool Views::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::ShortcutOverride) {
    hasUserActed_ = true;
    QCoreApplication::instance()->removeEventFilter(this);
  }
  return false;
}

void Views::settleDocks() {
  settledSize_ = window()->size();
  if (!restoreState(stored_.docks))
    return arrangeAsUsual();
  if (stored_.hasChosenSizes)
    return;
  layout()->activate();
  const int narrowest = timeline->sizeHint().width() * 3 / 4;
  giveUsualSizes([&](const QDockWidget* dock, Qt::Orientation way) {
    return dock->isVisible() &&
           (way == Qt::Horizontal ? dock->width() < narrowest : dock->height() < height() / 8);
  });
}

DockLayout Views::takeDockLayout() {
  if (!settledSize_.isValid())
    return stored_;
  enlarge(Enlarged::Nothing);
  if (usualDetailsHeight_ > 0)
    details_->setCurrentWidget(problems);
  QByteArray state;
  idlePanes_->whileShown([&] {
    layout()->activate();
    state = saveState();
  });
  return {
      state, true, {tabs_->currentWidget()->objectName(), details_->currentWidget()->objectName()}};
}

QString Views::frontName() const {
  return tabs_->tabText(tabs_->currentIndex()).section(' ', 0, 0).toLower();
}

void Views::bringToFront(const QString& name) {
  for (int tab = 0; tab < tabs_->count(); ++tab)
    if (tabs_->tabText(tab).section(' ', 0, 0).toLower() == name)
      tabs_->widget(tab) == machineCode ? workbench_.passes().goToBackend(BackendStage::Assembly)
                                        : tabs_->setCurrentIndex(tab);
}

void Views::reveal(QWidget* view) {
  if (view == source && workbench_.passes().source().isExact)
    view = code;
  bringIntoView(view);
  view->setFocus();
}

void Views::bringIntoView(QWidget* view) {
  if (view == inspector)
    idlePanes_->wantInspector();
  if (view == problems)
    idlePanes_->wantProblems();
  if (enlarged_ == Enlarged::Graph ? tabs_->isAncestorOf(view) || details_->isAncestorOf(view)
                                   : beside_->isAncestorOf(view) || (details_->isAncestorOf(view) &&
                                                                     enlarged_ != Enlarged::Tab))
    enlarge(Enlarged::Nothing);
  for (QTabWidget* tabs : {tabs_, details_, beside_})
    if (tabs->indexOf(view) >= 0)
      tabs->setCurrentWidget(view);
  for (QDockWidget* dock : findChildren<QDockWidget*>()) {
    if (dock->isAncestorOf(view)) {
      dock->show();
      dock->raise();
    }
  }
}

CodePane* Views::frontText() const {
  if (script->isVisible() && script->isAncestorOf(focusWidget()))
    return script;
  auto* pane = qobject_cast<CodePane*>(tabs_->currentWidget());
  return pane && pane->showsContent() ? pane : nullptr;
}

SideBySide* Views::frontDiff() const {
  return frontText() == diff      ? &diff->sides()
         : frontText() == compare ? &compare->sides()
                                  : nullptr;
}

void Views::showTextOfProblem() {
  const Step* step = workbench_.timeline().step(workbench_.timeline().current());
  const Problem problem =
      workbench_.timeline().problems().value(workbench_.timeline().shownProblem());
  if (problem.elsewhere && script->showPlace(problem.elsewhere))
    bringIntoView(script);
  if (problem.isOfBackend && tabs_->currentWidget() == machineCode)
    return;
  if (step && step->killedEngine())
    details_->setCurrentWidget(output);
  else if (step && (!step->hasIr || workbench_.timeline().source().failsToParse))
    tabs_->setCurrentWidget(source);
  else if (tabs_->currentWidget() != source)
    tabs_->setCurrentWidget(ir);
}

void Views::labelDetails() {
  const qsizetype count = workbench_.timeline().problems().size();
  details_->setTabText(details_->indexOf(problems),
                       count == 0 ? "Problems" : "Problems (" + grouped(count) + ')');
  const Step step = workbench_.passes().steps().value(workbench_.passes().current().value);
  const Execution* execution = workbench_.results().execution(workbench_.passes().current());
  details_->setTabText(details_->indexOf(output),
                       step.killedEngine() || !step.printed.isEmpty() ||
                               (execution && !execution->printed.isEmpty())
                           ? "Output •"
                           : "Output");
}

} // namespace passlens
