#include "widgets/graph/graph_view.h"

#include "core/model/common/words.h"
#include "core/model/ir/narrowing.h"
#include "widgets/frame/controls.h"

#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QShortcut>

namespace passlens {

GraphView::GraphView(Timeline& shown)
    : Pane(shown), search_(new QLineEdit), viewport_(new GraphViewport),
      remark_(wrappedLabel({}, "remark")) {
  search_->setPlaceholderText("Find an op");
  search_->setAccessibleName("Find in the graph");
  search_->setMaximumWidth(260);
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  tools_->setSpacing(1);
  tools_->addWidget(search_, 10);
  tools_->addStretch(1);
  column->addWidget(viewport_, 1);
  column->addWidget(remark_);
  setFocusProxy(viewport_);

  connect(this, &Pane::startedOver, this, [this] {
    startsAfresh_ = true;
    choices_.layers = Layers::GroupedIfLarge;
  });
  connect(this, &Pane::restarted, this, [this] {
    // The focus and the single folds are dropped, since their op ids belong to the previous run.
    choices_ = {.folding = choices_.folding,
                .groupsBySource = choices_.groupsBySource,
                .layers = choices_.layers,
                .showsGhosts = choices_.showsGhosts};
    pictures_.clear();
    if (isVisible() && timeline().session())
      layouts_.warmUp(timeline().session()->limits());
  });
  connect(this, &Pane::functionChanged, this, [this] {
    pictures_.clear();
    startsAfresh_ = true;
  });
  connect(this, &Pane::currentStepChanged, this, [this] {
    isUpToDate_ = false;
    found_ = -1;
    invalidate();
  });
  connect(this, &Pane::problemsChanged, this, &GraphView::showBadges);
  connect(this, &Pane::picked, this, [this] { pickedNode_ = isPicking_ ? pickedNode_ : -1; });
  connect(this, &Pane::selectionChanged, this, [this] {
    showSelection();
    if (isUpToDate_ && pickedNode_ < 0 && viewport_->cursorNode() >= 0)
      viewport_->bringIntoView(viewport_->cursorNode());
  });
  connect(viewport_, &GraphViewport::colouringChanged, this, [this] {
    const bool showsGhosts = viewport_->look().colouring == Colouring::Change;
    if (std::exchange(choices_.showsGhosts, showsGhosts) != showsGhosts)
      restart();
  });
  connect(viewport_, &GraphViewport::nodeChosen, this, &GraphView::pickNode);
  connect(viewport_, &GraphViewport::foldToggled, this, &GraphView::toggleFold);
  connect(viewport_, &GraphViewport::chipChosen, this, [this](int node, const Chip& chip) {
    // A constant's chip selects it in this node. Any other chip leads to the node that defines it.
    pickHere({timeline().current(), {chip.op}}, chip.isConstant ? node : -1);
  });
  connect(search_, &QLineEdit::textEdited, this, [this] {
    found_ = -1;
    showRemark();
  });
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    findNext(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  });
  new QShortcut(
      Qt::Key_Escape, search_,
      [this] {
        showRemark();
        viewport_->setFocus();
      },
      Qt::WidgetShortcut);
}

void GraphView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonIconOnly);
}

GraphChoices GraphView::choices() const {
  GraphChoices choices = choices_;
  choices.focused =
      choices.focus == Focus::Everything ? QList<OpId>() : focused_.opsAt(timeline().current());
  return choices;
}

void GraphView::setFolding(Folding folding) {
  choices_.folding = folding;
  choices_.opened = choices_.folded = {};
  restart();
}

void GraphView::setGroupsBySource(bool groups) {
  choices_.groupsBySource = groups;
  restart();
}

void GraphView::setLayers(Layers layers) {
  choices_.layers = layers;
  restart();
}

bool GraphView::groupsLayers() const {
  return choices_.layers == Layers::GroupedIfLarge
             ? viewport_->picture() && viewport_->picture()->scene.groupsLayers
             : choices_.layers == Layers::Grouped;
}

void GraphView::setFocusOnSelection(Focus focus) {
  choices_.focus = focus;
  focused_ = timeline().selection().history();
  restart();
}

void GraphView::toggleFold(int node) {
  const SceneNode& shown = viewport_->picture()->scene.nodes[node];
  choices_.setOpen(shown.key(), shown.fold != Fold::Open);
  toggled_ = shown.key();
  restart();
}

void GraphView::restart() {
  isUpToDate_ = false;
  pictures_.clear();
  invalidate();
  emit changed();
}

Task<> GraphView::refresh() {
  const StepIndex step = timeline().current();
  isStale_ = timeline().hasBrokenEdit() && viewport_->picture() && !startsAfresh_;
  if (isStale_) {
    showRemark();
    co_return showContent();
  }
  if (!hasIr(step))
    co_return;
  if (const PicturePtr* known = pictures_.object(step.value))
    co_return showPicture(*known);
  showWaiting("Laying out " + timeline().titleOf(step) + "…");
  const std::shared_ptr<Session> session = timeline().session();
  layouts_.warmUp(session->limits());
  // A large graph takes seconds, and would hold up the text and the steps after this one.
  constexpr int mostOpsAtOnce = 50'000;
  if (timeline().step(step)->ops > mostOpsAtOnce) {
    std::ignore = co_await timeline().page(step);
    co_await delay(600);
  }

  Result<Graph> graph = co_await session->ask(protocol::AskGraph{step});
  if (graph && !timeline().function().isEmpty()) {
    const PagePtr function = co_await pageOf(step);
    if (!function)
      co_return;
    if (function->listing.ops.isEmpty())
      co_return showMessage("This step does not have the chosen function.");
    graph = narrowedTo(*graph, function->listing.ops.first().id);
  }
  if (!graph)
    co_return showMessage("The graph cannot be shown: " + graph.error().message + '.');
  const Result<Scene> scene = co_await layOut(layouts_, {*graph, choices()}, session->limits());
  if (!scene)
    co_return showMessage("The graph cannot be shown: " + scene.error().message + '.');
  const PicturePtr picture = co_await inBackground(
      [whole = *graph, laidOut = *scene] { return makeLarge<Picture>(whole, laidOut); });
  if (picture->scene.caveat.isEmpty())
    pictures_.insert(step.value, new PicturePtr(picture), picture->graph.nodes.size());
  showPicture(picture);
}

int GraphView::selectedNodeIn(const Picture& picture) const {
  return picture.nodeOf(timeline().selection().representativeAt(timeline().current()));
}

std::optional<std::pair<QPointF, QPointF>> GraphView::anchorIn(const Picture& picture) const {
  const Picture* old = viewport_->picture().get();
  if (!old || startsAfresh_)
    return std::nullopt;
  if (toggled_ && old->nodeWith(*toggled_) >= 0 && picture.nodeWith(*toggled_) >= 0)
    return {{picture.scene.nodes[picture.nodeWith(*toggled_)].box.topLeft(),
             viewport_->toView(old->scene.nodes[old->nodeWith(*toggled_)].box.topLeft())}};

  const auto topOf = [](const Picture& within, int node) {
    return QPointF(within.scene.nodes[node].box.center().x(), within.scene.nodes[node].box.top());
  };
  int from = viewport_->cursorNode();
  int to = selectedNodeIn(picture);
  if (from < 0 || to < 0 || !viewport_->inView().contains(topOf(*old, from))) {
    from = old->nodeNearCentreOf(viewport_->inView());
    to = from < 0 ? -1 : picture.counterpartOf(*old, from);
  }
  if (to < 0)
    return std::nullopt;
  return {{topOf(picture, to), viewport_->toView(topOf(*old, from))}};
}

void GraphView::showPicture(const PicturePtr& picture) {
  const auto anchor = anchorIn(*picture);
  const bool showedAll =
      viewport_->picture() && viewport_->cursorNode() < 0 && !toggled_ &&
      viewport_->inView().adjusted(-1, -1, 1, 1).contains(viewport_->picture()->scene.bounds);
  const bool wasFar = viewport_->zoom() < 0.6;
  const int toggled = toggled_ ? picture->nodeWith(*toggled_) : -1;
  viewport_->setPicture(picture);
  pickedNode_ = -1;
  isUpToDate_ = true;
  showRemark();
  showContent();
  content()->layout()->activate();
  if (anchor && !showedAll)
    viewport_->pin(anchor->first, anchor->second);
  else if (wasFar && !startsAfresh_)
    viewport_->fit();
  else
    viewport_->showStart();
  showBadges();
  showSelection();
  if (toggled >= 0 && viewport_->cursorNode() < 0)
    viewport_->setSelection({}, toggled);
  else if ((!anchor || found_ >= 0) && viewport_->cursorNode() >= 0)
    viewport_->bringIntoView(viewport_->cursorNode());
  startsAfresh_ = false;
  toggled_.reset();
  emit changed();
}

void GraphView::showSelection() {
  if (isUpToDate_)
    viewport_->setSelection(timeline().selection().opsAt(timeline().current()),
                            pickedNode_ >= 0 ? pickedNode_ : selectedNodeIn(*viewport_->picture()));
}

void GraphView::showBadges() {
  if (const PicturePtr& picture = viewport_->picture(); isUpToDate_)
    viewport_->setBadges(
        badgesOf(timeline().problems(), timeline().current(), picture->graph, picture->scene));
}

void GraphView::showRemark(const QString& searchResult) {
  QStringList sentences{searchResult};
  if (isStale_)
    sentences += "Stale: the text does not parse, so this is the last graph that did.";
  if (const QString caveat = viewport_->picture() ? viewport_->picture()->scene.caveat : "";
      !caveat.isEmpty())
    sentences += caveat + ", so this layout is a coarse one.";
  if (choices_.focus != Focus::Everything)
    sentences += choices().focused.isEmpty()
                     ? "The op in focus is not in this step, so all is shown."
                 : choices_.focus == Focus::Feeding ? "Only what feeds one op is shown."
                                                    : "Only what one op feeds is shown.";
  remark_->setText(sentences.join(' ').trimmed());
  remark_->setVisible(!remark_->text().isEmpty());
}

void GraphView::pickNode(int node) {
  const SceneNode& shown = viewport_->picture()->scene.nodes[node];
  if (shown.kind == NodeKind::Op || shown.kind == NodeKind::Source)
    pickHere({shown.kind == NodeKind::Source ? StepIndex{} : timeline().current(), {shown.op}},
             node);
}

void GraphView::pickHere(const Pick& pick, int node) {
  if (!isUpToDate_)
    return;
  const QScopedValueRollback picking(isPicking_, true);
  pickedNode_ = node;
  timeline().selection().pick(pick);
  showSelection();
}

void GraphView::startSearch() {
  search_->selectAll();
  search_->setFocus();
}

void GraphView::findNext(int direction) {
  const QString sought = search_->text().trimmed();
  if (!isUpToDate_ || sought.isEmpty())
    return;
  const PicturePtr picture = viewport_->picture();
  const QList<GraphNode>& nodes = picture->graph.nodes;
  std::vector<int> matches;
  for (int index = 0; index < nodes.size(); ++index) {
    const GraphNode& node = nodes[index];
    const bool matchesText =
        node.value == sought ||
        std::ranges::any_of(
            std::array{&node.name, &node.detail, &node.type},
            [&](const QString* text) { return text->contains(sought, Qt::CaseInsensitive); });
    if (matchesText && (picture->scene.homes[index] >= 0 || picture->nodeOf(node.op) >= 0))
      matches.push_back(index);
  }
  if (matches.empty())
    return showRemark("Not found.");
  const qsizetype following =
      std::ranges::lower_bound(matches, direction > 0 ? found_ + 1 : found_) - matches.begin();
  const qsizetype number =
      (following + (direction > 0 ? 0 : std::ssize(matches) - 1)) % std::ssize(matches);
  found_ = matches[number];
  showRemark(QString("Match %1 of %2.").arg(grouped(number + 1), grouped(std::ssize(matches))));
  if (nodes[found_].kind == NodeKind::Op || nodes[found_].kind == NodeKind::Constant)
    return timeline().selection().pick({timeline().current(), {nodes[found_].op}});
  viewport_->setSelection({}, picture->scene.homes[found_]);
  viewport_->bringIntoView(picture->scene.homes[found_]);
}

} // namespace passlens
