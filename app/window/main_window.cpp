#include "app/window/main_window.h"

#include "app/window/menus.h"
#include "app/window/own_pipeline.h"
#include "app/window/run_notices.h"
#include "app/window/run_status.h"
#include "app/window/settings.h"
#include "widgets/frame/controls.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QStatusBar>
#include <QToolBar>

namespace passlens {
namespace {

QString droppedFileOf(const QDropEvent* event) {
  return event->mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : notices_(new NoticeBar), pages_(new QStackedWidget), welcome_(new WelcomePage),
      views_(new Views(workbench_)), target_(new TargetChooser(workbench_.targetCheck())),
      inputs_(new InputChooser(workbench_.results())), files_(*this, workbench_, *notices_),
      exports_(*this, workbench_, *notices_, *views_->graph),
      reductions_(workbench_, *notices_, files_, exports_), commands_(*this) {
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  pages_->addWidget(welcome_);
  pages_->addWidget(views_);
  setCentralWidget(new QWidget);
  QVBoxLayout* column = tightColumn(centralWidget());
  column->addWidget(pages_, 1);
  // Above the views, a notice would push their text down as it comes.
  column->addWidget(notices_);

  for (const auto declare :
       {declareFileMenu, declareEditMenu, declareViewMenu, declareTextMenu, declareGoMenu,
        declareGraphMenu, declarePipelineMenu, declareTrialCommands, declareRewriteCommands,
        declareInputCommands, declareRunMenu, declareTensorCommands, declareSandboxCommands,
        declareExplainMenu, declareCodegenCommands, declareScriptCommands, declareHelpMenu,
        declareContextMenus})
    declare(*this);
  buildToolBar();
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(new RunStatus(workbench_, commands_["stop"]), 1);
  postRunNotices(workbench_, *notices_, *views_, exports_, reductions_);

  welcome_->setRecentFiles(settings::recentFiles());
  connect(welcome_, &WelcomePage::openRequested, &files_, &FileActions::chooseAndOpen);
  connect(welcome_, &WelcomePage::fileChosen, this,
          [this](const QString& path) { files_.open(path); });
  connect(&workbench_.document(), &Document::stateChanged, this, &MainWindow::showDocument);
  connect(&workbench_.scripts(), &Scripts::stateChanged, this, &MainWindow::showDocument);
  connect(&workbench_.document(), &Document::opened, this, [this] {
    pages_->setCurrentWidget(views_);
    views_->timeline->setFocus();
  });
  connect(&workbench_.timelines(), &TimelineStack::changed, this, [this] { commands_.update(); });
  connect(&workbench_.results(), &ExecutionResults::changed, this, [this] { commands_.update(); });
  connect(views_, &Views::frontTextChanged, this, [this] { commands_.update(); });
  connect(views_->graph, &GraphView::changed, this, [this] { commands_.update(); });
  connect(views_->compare, &CompareView::changed, this, [this] { commands_.update(); });
  connect(views_->results, &ResultsView::shownChanged, this, [this] { commands_.update(); });
  connect(views_->graph, &QStackedWidget::currentChanged, this, [this] { commands_.update(); });

  connect(&files_.workspaces(), &WorkspaceActions::saving, this,
          [this](Workspace& workspace) { workspace.view = views_->frontName(); });
  connect(&files_.workspaces(), &WorkspaceActions::opened, this,
          [this](const Workspace& workspace) { views_->bringToFront(workspace.view); });

  views_->restoreLayout(settings::dockLayout());
  files_.offerDrafts();
  showDocument();
}

MainWindow::~MainWindow() {
  // The views must be destroyed before the workbench that they read.
  QObject::disconnect(qApp, nullptr, views_, nullptr);
  for (QObject* sender :
       std::initializer_list<QObject*>{&workbench_.timelines(), &workbench_.results(), views_})
    sender->disconnect();
  delete takeCentralWidget();
}

void MainWindow::buildToolBar() {
  QToolBar* bar = addToolBar("Toolbar");
  bar->setMovable(false);
  bar->setIconSize({18, 18});
  const auto addGroup = [&](std::initializer_list<const char*> ids, Qt::ToolButtonStyle style) {
    for (const char* id : ids) {
      bar->addAction(commands_[id]);
      qobject_cast<QToolButton*>(bar->widgetForAction(commands_[id]))->setToolButtonStyle(style);
    }
    bar->addSeparator();
  };
  addGroup({"open", "export"}, Qt::ToolButtonIconOnly);
  addGroup({"first", "previous", "next", "last", "into"}, Qt::ToolButtonIconOnly);
  addGroup({"hide-unchanged", "only-touching", "rerun"}, Qt::ToolButtonIconOnly);
  inputs_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
  bar->addWidget(inputs_);
  addGroup({"execute", "probe", "blame"}, Qt::ToolButtonTextBesideIcon);
  // A model with several functions needs the room on a small screen.
  qobject_cast<QToolButton*>(bar->widgetForAction(commands_["probe"]))
      ->setToolButtonStyle(Qt::ToolButtonIconOnly);
  bar->addWidget(plainLabel("Pipeline ", "faint"));
  auto* pipelines = new PipelineChooser(workbench_.settings(), settings::namedPipelines);
  connect(&workbench_.passes(), &Timeline::inputInfoChanged, pipelines,
          [this, pipelines] { pipelines->setEnabled(!workbench_.passes().source().bringsPasses); });
  bar->addWidget(pipelines);
  rememberOwnPipeline(workbench_, *views_->pipeline, *pipelines);

  QAction* target = bar->addWidget(target_);
  target->setVisible(false);
  connect(views_, &Views::tosaChanged, target, &QAction::setVisible);
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  target_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
  bar->addWidget(gap);
  bar->addAction(commands_["palette"]);
}

void MainWindow::showDocument() {
  const Document& document = workbench_.document();
  // Qt reads "[*]" in a title as the place of the mark for edits, and two of them as one.
  setWindowTitle(document.isOpen() ? document.fileName().replace("[*]", "[*][*]") + "[*] — Passlens"
                                   : "Passlens");
  if (document.isOpen())
    setWindowModified(workbench_.isModified());
  commands_.update();
}

void MainWindow::putOnTop(QWidget* tabBar) {
  static_cast<QVBoxLayout*>(centralWidget()->layout())->insertWidget(0, tabBar);
}

void MainWindow::openBranch(const Branch& branch, const QString& folder, bool isTrusted) {
  const Workspace workspace{.config = branch.config, .view = "source"};
  isTrusted ? workbench_.openWorkspace(workspace, folder)
            : files_.workspaces().openChecked(workspace, folder);
  views_->bringToFront(workspace.view);
  // The config is now without whatever awaits consent.
  RunConfig original = workbench_.config();
  original.fileName = "the original";
  original.source = branch.original;
  views_->compare->keep(Session::start({original}, workbench_.settings().limits()));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedFileOf(event).isEmpty())
    event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Opening is deferred, since a question about unsaved edits would block the drag's source.
  QTimer::singleShot(0, this, [this, path = droppedFileOf(event)] { files_.open(path); });
  event->acceptProposedAction();
}

} // namespace passlens
