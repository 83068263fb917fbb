#include "app/window/tabbed_window.h"

#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QScreen>

namespace passlens {

TabbedWindow::TabbedWindow(Limits limits, GivenOptions given)
    : limits_(limits), given_(std::move(given)), windows_(new QStackedWidget),
      bar_(new QTabBar(this)) {
  setWindowIcon(icon("application"));
  tightColumn(this)->addWidget(windows_);
  bar_->setAccessibleName("Files");
  bar_->setExpanding(false);
  bar_->setTabsClosable(true);
  bar_->setFocusPolicy(Qt::NoFocus);
  connect(bar_, &QTabBar::currentChanged, this, &TabbedWindow::showTab);
  connect(bar_, &QTabBar::tabCloseRequested, this, &TabbedWindow::closeTab, Qt::QueuedConnection);

  const QSize roomy(1920, 1080);
  resize(screen()->availableSize().boundedTo(roomy));
  if (size() == screen()->availableSize())
    setWindowState(Qt::WindowMaximized);
  settings::restoreGeometry(*this);
}

TabbedWindow::~TabbedWindow() {
  bar_->disconnect(this);
  // A window's last signals must not find the tabs gone.
  delete windows_;
}

void TabbedWindow::start(const QStringList& files) {
  int first = 0;
  {
    const QSignalBlocker blocker(bar_);
    for (const QString& path : files)
      add({.stored = {path}, .wasNamed = true});
    for (const settings::StoredTab& stored :
         files.isEmpty() ? settings::tabs() : QList<settings::StoredTab>()) {
      if (QFileInfo::exists(stored.path)) {
        const int index = add({stored, true});
        first = stored.isFront ? index : first;
      }
    }
    if (tabs_.empty())
      add({});
    bar_->setCurrentIndex(first);
  }
  showTab(first);
}

int TabbedWindow::add(Tab tab) {
  tabs_.push_back(std::make_unique<Tab>(std::move(tab)));
  const int index = bar_->addTab({});
  showTitles();
  return index;
}

void TabbedWindow::open(const QString& path) {
  const auto known = std::ranges::find_if(tabs_, [&](const auto& tab) {
    return !isWorkspace(path) && QFileInfo::exists(path) &&
           QFileInfo(storedFormOf(*tab).path) == QFileInfo(path);
  });
  bar_->setCurrentIndex(known == tabs_.end() ? add({{path}})
                                             : static_cast<int>(known - tabs_.begin()));
}

void TabbedWindow::showTab(int index) {
  if (index < 0)
    return;
  Tab& tab = *tabs_[index];
  const bool isNew = !tab.window;
  if (isNew)
    makeWindow(tab);
  tab.window->putOnTop(bar_);
  windows_->setCurrentWidget(tab.window);
  if (isNew)
    load(tab);
  showTitles();
}

void TabbedWindow::makeWindow(Tab& tab) {
  // A new tab gets the docks of the one in front.
  if (auto* shown = qobject_cast<MainWindow*>(windows_->currentWidget());
      shown && shown->views().enlarged() == Views::Enlarged::Nothing)
    settings::setDockLayout(shown->views().takeDockLayout());
  MainWindow& window = *(tab.window = new MainWindow);
  windows_->addWidget(&window);
  window.files().openBeside = std::bind_front(&TabbedWindow::open, this);
  connect(&window.workbench().document(), &Document::stateChanged, this, &TabbedWindow::showTitles);
  connect(&window.workbench().scripts(), &Scripts::stateChanged, this, &TabbedWindow::showTitles);
  declareCommands(window);
  followBranches(tab);
}

void TabbedWindow::declareCommands(MainWindow& window) {
  const auto turn = [this](int direction) {
    return [this, direction] {
      bar_->setCurrentIndex((bar_->currentIndex() + bar_->count() + direction) % bar_->count());
    };
  };
  const auto hasOthers = [this] { return bar_->count() > 1; };
  window.commands().add("&File/&Tabs",
                        {
                            {"next-tab", "&Next tab", "Ctrl+PgDown", turn(1), hasOthers},
                            {"previous-tab", "&Previous tab", "Ctrl+PgUp", turn(-1), hasOthers},
                            {"close-tab", "&Close this tab", "Ctrl+W",
                             [this] { emit bar_->tabCloseRequested(bar_->currentIndex()); }},
                        });
}

void TabbedWindow::followBranches(Tab& tab) {
  WorkspaceActions& workspaces = tab.window->files().workspaces();
  connect(tab.window, &MainWindow::branched, this, [this, &tab](const Branch& branch) {
    bar_->setCurrentIndex(add({.branch = branch, .trunk = &tab, .isTrusted = true}));
  });
  connect(&workspaces, &WorkspaceActions::opened, this, [this, &tab](const Workspace& workspace) {
    for (Branch branch : workspace.branches) {
      branch.config.loading = workspace.config.loading;
      branch.config.loading.part = 0;
      branch.config.target = workspace.config.target;
      add({.branch = branch, .trunk = &tab});
    }
  });
  connect(&workspaces, &WorkspaceActions::saving, this, [this, &tab](Workspace& workspace) {
    for (const auto& other : tabs_) {
      const Tab* trunk = other->trunk;
      while (trunk && trunk != &tab)
        trunk = trunk->trunk;
      if (!trunk)
        continue;
      Branch& branch = workspace.branches.emplaceBack(*other->branch);
      if (other->window)
        branch.config = other->window->files().workspaces().wholeConfig();
      branch.config.fileName = QFileInfo(branch.config.fileName).fileName();
    }
  });
}

void TabbedWindow::load(Tab& tab) {
  Workbench& bench = tab.window->workbench();
  // --trust holds for the files that were named with it, and for their branches.
  Limits limits = limits_;
  GivenOptions given = given_;
  limits.isSandboxed |=
      tab.trunk ? tab.trunk->window->workbench().settings().limits().isSandboxed : !tab.wasNamed;
  given.loading.mayRunCommand &= tab.wasNamed;
  bench.settings().setLimits(limits);
  if (tab.branch) {
    const QString beside = tab.trunk ? tab.trunk->window->workbench().document().stem() : ".";
    return tab.window->openBranch(*tab.branch, QFileInfo(beside).path(), tab.isTrusted);
  }
  bench.settings().setLoadOptions(given.loading);
  bench.settings().setTarget(given_.target);
  // Consent to an unsafe pass ends with the launch.
  if (tab.isRestored && !isWorkspace(tab.stored.path) &&
      tab.stored.pipeline.unsafePasses().isEmpty())
    bench.settings().setPipeline(tab.stored.pipeline);
  if (!tab.stored.path.isEmpty())
    tab.window->files().open(tab.stored.path, given);
  // After the file, so that it wins over a reproducer's own.
  if (given_.pipeline)
    bench.settings().setPipeline(*given_.pipeline);
  if (tab.isRestored)
    bench.passes().awaitStep(tab.stored.step);
}

settings::StoredTab TabbedWindow::storedFormOf(const Tab& tab) {
  if (!tab.window)
    return tab.stored;
  Workbench& bench = tab.window->workbench();
  const QString& workspace = tab.window->files().workspaces().path();
  const bool isOnDisk = bench.document().isOpen() && QFileInfo::exists(bench.document().path());
  return {isOnDisk && !tab.branch && !bench.hasWorkspacesPipelines() ? bench.document().path()
                                                                     : workspace,
          bench.passes().current(), bench.settings().config().pipeline};
}

void TabbedWindow::showTitles() {
  for (int index = 0; const auto& tab : tabs_) {
    const Document* document = tab->window ? &tab->window->workbench().document() : nullptr;
    const QString path = document && document->isOpen() ? document->path()
                         : tab->branch                  ? tab->branch->config.fileName
                                                        : tab->stored.path;
    bar_->setTabText(index, QFileInfo(path).fileName().replace("&", "&&") +
                                (document && tab->window->workbench().isModified() ? " •" : ""));
    bar_->setTabToolTip(index++, plainToolTip(path));
  }
  bar_->setVisible(bar_->count() > 1);
  if (auto* shown = qobject_cast<MainWindow*>(windows_->currentWidget())) {
    setWindowTitle(shown->windowTitle());
    setWindowModified(shown->workbench().isModified());
    shown->commands().update();
  }
}

void TabbedWindow::closeTab(int index) {
  if (index >= bar_->count())
    return;
  Tab& tab = *tabs_[index];
  if (tab.window && !tab.window->files().mayLeaveDocument())
    return;
  for (const auto& other : tabs_)
    other->trunk = other->trunk == &tab ? tab.trunk : other->trunk;
  if (tabs_.size() == 1)
    add({});
  const std::unique_ptr<Tab> closed = std::move(tabs_[index]);
  tabs_.erase(tabs_.begin() + index);
  {
    const QSignalBlocker blocker(bar_);
    bar_->removeTab(index);
  }
  showTab(bar_->currentIndex());
  if (closed->window)
    closed->window->files().forgetDraft();
  delete closed->window;
}

bool TabbedWindow::event(QEvent* event) {
  if (event->type() == QEvent::ThemeChange)
    QTimer::singleShot(0, this, [] { applyTheme(settings::themeChoice()); });
  return QWidget::event(event);
}

void TabbedWindow::closeEvent(QCloseEvent* event) {
  // No draft goes until the user has settled all edits.
  for (const auto& tab : tabs_)
    if (tab->window && !tab->window->files().mayLeaveDocument())
      return event->ignore();
  QList<settings::StoredTab> stored;
  for (const auto& tab : tabs_) {
    if (tab->window)
      tab->window->files().forgetDraft();
    if (settings::StoredTab form = storedFormOf(*tab); !form.path.isEmpty() && form.path != "-") {
      form.path = QFileInfo(form.path).absoluteFilePath();
      form.isFront = tab->window == &front();
      stored += form;
    }
  }
  settings::setTabs(stored);
  settings::setDockLayout(front().views().takeDockLayout());
  settings::saveGeometry(*this);
}

} // namespace passlens
