#include "widgets/graph/graph_viewport.h"

#include "core/render/painter_canvas.h"

#include <QMouseEvent>

namespace passlens {
namespace {

constexpr qreal closestZoom = 4;
constexpr qreal readableZoom = 0.85;
constexpr qreal sketchedBelow = 0.2;

Detail detailAt(qreal zoom) {
  return zoom >= 0.5 ? Detail::Full : zoom >= 0.3 ? Detail::Titles : Detail::Shapes;
}

} // namespace

GraphViewport::GraphViewport() : minimap_(new Minimap(this)) {
  setAccessibleName("Graph");
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(120, 80);
  connect(minimap_, &Minimap::pointedAt, this, &GraphViewport::lookAt);
}

void GraphViewport::setPicture(PicturePtr picture) {
  picture_ = std::move(picture);
  badges_.clear();
  branches_.clear();
  selectedNodes_.clear();
  cursor_ = -1;
  makeOverview();
}

void GraphViewport::setColouring(Colouring colouring, Heat heat) {
  if (const Look look{&theme(), colouring, std::move(heat)};
      std::exchange(look_, look) != look && picture_)
    makeOverview();
  emit colouringChanged();
}

void GraphViewport::makeOverview() {
  overview_.reset();
  update();
  for (const auto& [picture, look, overview] : recentOverviews_) {
    if (picture.lock() == picture_ && look == look_) {
      sketching_.cancel();
      overview_ = overview;
      return updateMinimap();
    }
  }
  sketching_.start(inBackground([picture = picture_, look = look_] {
                     return makeLarge<Overview>(picture->scene, look);
                   }),
                   [this](std::shared_ptr<const Overview> overview) {
                     overview_ = std::move(overview);
                     // Only a few overviews are kept, since each may take a hundred megabytes.
                     recentOverviews_.emplace_front(picture_, look_, overview_);
                     recentOverviews_.resize(std::min<size_t>(recentOverviews_.size(), 3));
                     updateMinimap();
                   });
}

void GraphViewport::setBadges(Badges badges) {
  badges_ = std::move(badges);
  updateMinimap();
}

void GraphViewport::setSelection(const QList<OpId>& ops, int cursor) {
  selectedOp_ = ops.size() == 1 ? ops.first() : OpId::None;
  selectedNodes_ = {cursor};
  for (const OpId op : ops)
    selectedNodes_.insert(picture_->nodeOf(op));
  selectedNodes_.erase(-1);
  cursor_ = cursor;
  updateMinimap();
}

void GraphViewport::updateMinimap() {
  minimap_->setContent(picture_->scene, overview_.get(), badges_, cursor_);
  lookAt(centre_);
}

QTransform GraphViewport::transform() const {
  return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
      .scale(zoom_, zoom_)
      .translate(-centre_.x(), -centre_.y());
}

qreal GraphViewport::fittingZoom() const {
  const QSizeF size = picture_->scene.bounds.size();
  return std::min({width() / size.width(), height() / size.height(), 1.25});
}

void GraphViewport::lookAt(QPointF centre) {
  // Some of the graph stays in view.
  const QRectF& bounds = picture_->scene.bounds;
  const QSizeF slack = QSizeF(size()) * 0.48 / zoom_;
  centre_ = {
      std::clamp(centre.x(), bounds.left() - slack.width(), bounds.right() + slack.width()),
      std::clamp(centre.y(), bounds.top() - slack.height(), bounds.bottom() + slack.height())};
  placeMinimap();
  minimap_->setView(inView());
  minimap_->setVisible(!inView().adjusted(-20, -20, 20, 20).contains(bounds));
  update();
}

void GraphViewport::placeMinimap() {
  QRect place({}, minimap_->size());
  place.moveBottomRight(rect().bottomRight() - QPoint(8, 8));
  if (cursor_ >= 0) {
    const SceneNode& node = picture_->scene.nodes[cursor_];
    const QRectF head(node.box.topLeft(), QSizeF(node.box.width(), node.headHeight()));
    if (transform().mapRect(head).intersects(place))
      place.moveTop(8);
  }
  minimap_->move(place.topLeft());
}

void GraphViewport::pin(QPointF inScene, QPointF here) {
  lookAt(centre_ + inScene - toScene(here));
}

void GraphViewport::zoomBy(qreal factor, std::optional<QPointF> around) {
  const QPointF fixed =
      around.value_or(cursor_ >= 0 && inView().contains(picture_->scene.nodes[cursor_].box)
                          ? toView(picture_->scene.nodes[cursor_].box.center())
                          : QRectF(rect()).center());
  const QPointF inScene = toScene(fixed);
  zoom_ = std::clamp(zoom_ * factor, std::min(fittingZoom() * 0.8, zoom_), closestZoom);
  pin(inScene, fixed);
}

void GraphViewport::fit() {
  zoom_ = fittingZoom();
  lookAt(picture_->scene.bounds.center());
}

void GraphViewport::showStart() {
  fit();
  if (zoom_ >= (picture_->scene.groupsLayers ? 0.5 : 0.6))
    return;
  zoom_ = readableZoom;
  const Scene& scene = picture_->scene;
  // The start is the op nearest to the top left that has an incoming edge.
  std::pair<qreal, int> first(HUGE_VAL, scene.nodes.size() - 1);
  for (const SceneEdge& edge : scene.edges)
    if (const QRectF& box = scene.nodes[edge.to].box; !edge.route.isEmpty())
      first = std::min(first, {box.top() + (box.left() / 8), edge.to});
  // An overview starts at the fold that hides most.
  std::vector<int> hidden(scene.nodes.size());
  for (const int home : scene.groupsLayers ? scene.homes : QList<int>())
    if (home >= 0 && scene.nodes[home].kind > NodeKind::Source)
      ++hidden[home];
  const auto most = std::ranges::max_element(hidden);
  const QRectF start =
      scene.nodes[*most > scene.homes.size() / 4 ? most - hidden.begin() : first.second].box;
  const QRectF& bounds = picture_->scene.bounds;
  const qreal half = width() / (2 * zoom_);
  pin({bounds.width() < 2 * half
           ? bounds.center().x()
           : std::max(std::min(start.center().x(), bounds.right() - half), bounds.left() + half),
       std::max(bounds.top(), start.top() - (0.4 * height() / zoom_))},
      {width() / 2.0, 0});
}

void GraphViewport::bringIntoView(int node) {
  const SceneNode& shown = picture_->scene.nodes[node];
  const QRectF head(shown.box.topLeft(),
                    QSizeF(std::min(shown.box.width(), 240.0), shown.headHeight()));
  if (!inView().contains(head))
    lookAt(head.center());
}

bool GraphViewport::event(QEvent* event) {
  if (event->type() == QEvent::PaletteChange)
    setColouring(look_.colouring, look_.heat);
  if (const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
      pinch && picture_ && pinch->gestureType() == Qt::ZoomNativeGesture)
    zoomBy(1 + pinch->value(), pinch->position());
  return QWidget::event(event);
}

void GraphViewport::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().base);
  if (!picture_)
    return;
  painter.setTransform(transform());
  const QRectF area = inView();
  if (zoom_ < sketchedBelow && overview_ && overview_->serves(zoom_ * devicePixelRatio())) {
    overview_->paint(painter, zoom_ * devicePixelRatio());
  } else if (zoom_ < sketchedBelow) {
    sketch(painter, picture_->scene, picture_->nodesIn(area), picture_->edgesIn(area), look_);
  } else {
    PainterCanvas canvas(painter);
    drawParts(canvas, picture_->scene, picture_->nodesIn(area), picture_->edgesIn(area), look_,
              detailAt(zoom_));
  }
  paintMarks(painter, area);
  if (look_.colouring == Colouring::Kind)
    paintLegend(painter);
}

void GraphViewport::paintLegend(QPainter& painter) {
  painter.resetTransform();
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.85);
  painter.setFont(small);
  const int row = painter.fontMetrics().height() + 2;
  for (int left = 0, kind = 0;
       const char* name : {"■ conv, matmul", "■ elementwise", "■ reduction", "■ movement"}) {
    const QRect place(left, height() - row, painter.fontMetrics().horizontalAdvance(name) + 10,
                      row);
    painter.fillRect(place, theme().base);
    painter.setPen(look_.colourOf(static_cast<OpKind>(kind++)));
    painter.drawText(place, Qt::AlignCenter, name);
    left += place.width();
  }
}

void GraphViewport::paintMarks(QPainter& painter, const QRectF& area) {
  PainterCanvas painted(painter);
  Canvas& canvas = painted;
  const Scene& scene = picture_->scene;
  const qreal pixel = std::max(1.0, 1 / zoom_);
  for (const int index : cursor_ < 0 ? std::vector<int>() : picture_->edgesAt(cursor_)) {
    SceneEdge edge = scene.edges[index];
    if (const SceneNode& from = scene.nodes[edge.from]; edge.route.isEmpty()) {
      const QPointF start(from.box.center().x(), from.box.bottom() + from.stemHeight());
      const QPointF end(scene.nodes[edge.to].box.center().x(), scene.nodes[edge.to].box.top());
      edge = {.kind = EdgeKind::Order,
              .route = {start, start + QPointF(0, 80), end - QPointF(0, 80), end}};
    }
    drawEdge(canvas, edge, theme().accent, 1.5 * pixel, detailAt(zoom_));
  }
  for (const int index : selectedNodes_)
    canvas.box(scene.nodes[index].box.adjusted(-2 * pixel, -2 * pixel, 2 * pixel, 2 * pixel), 7, {},
               theme().accent, (index == cursor_ ? 2.6 : 1.5) * pixel);
  for (const int index :
       detailAt(zoom_) == Detail::Full ? picture_->nodesIn(area) : std::vector<int>())
    for (int chip = 0; chip < scene.nodes[index].chips.size(); ++chip)
      if (selectedOp_ != OpId::None && scene.nodes[index].chips[chip].op == selectedOp_)
        canvas.box(scene.nodes[index].chipBox(chip).adjusted(4, 0, -4, 0), 3, {}, theme().accent);
  for (const auto& [index, count] : badges_) {
    if (!area.contains(scene.nodes[index].box.topRight()))
      continue;
    if (zoom_ >= sketchedBelow)
      drawBadge(canvas, scene.nodes[index], count, look_, std::max(1.0, 0.8 * pixel));
    else
      canvas.box({scene.nodes[index].box.topRight() - (3 * QPointF(pixel, pixel)),
                  6 * QSizeF(pixel, pixel)},
                 3 * pixel, theme().error);
  }
}

void GraphViewport::resizeEvent(QResizeEvent* event) {
  if (!picture_)
    return;
  // The top left stays put, unless the graph is small enough to stand in the middle.
  const QSizeF growth = QSizeF(size() - event->oldSize().expandedTo({0, 0})) / (2 * zoom_);
  const QRectF& bounds = picture_->scene.bounds;
  const QPointF centre =
      event->oldSize().isValid() ? centre_ + QPointF(growth.width(), growth.height()) : centre_;
  lookAt({bounds.width() * zoom_ <= width() ? bounds.center().x() : centre.x(),
          bounds.height() * zoom_ <= height() ? bounds.center().y() : centre.y()});
}

void GraphViewport::wheelEvent(QWheelEvent* event) {
  const QPointF scroll =
      event->pixelDelta().isNull() ? event->angleDelta() * 0.8 : event->pixelDelta();
  if (!picture_)
    return;
  if (event->modifiers().testFlag(Qt::ControlModifier))
    zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
  else
    lookAt(
        centre_ -
        ((event->modifiers().testFlag(Qt::ShiftModifier) ? scroll.transposed() : scroll) / zoom_));
}

void GraphViewport::mousePressEvent(QMouseEvent* event) {
  grabbed_ = toScene(event->position());
  isDragging_ = false;
  // The context menu is about the node under the pointer.
  if (const int index = picture_ ? picture_->nodeAt(grabbed_) : -1;
      index >= 0 && event->button() == Qt::RightButton)
    choose(index);
}

void GraphViewport::mouseMoveEvent(QMouseEvent* event) {
  isDragging_ |= (event->position() - toView(grabbed_)).manhattanLength() > 4;
  if (isDragging_ && picture_)
    pin(grabbed_, event->position());
}

void GraphViewport::mouseReleaseEvent(QMouseEvent* event) {
  const QPointF point = toScene(event->position());
  const int index =
      isDragging_ || !picture_ || minimap_->underMouse() ? -1 : picture_->nodeAt(point);
  if (index < 0 || event->button() != Qt::LeftButton)
    return;
  const SceneNode& node = picture_->scene.nodes[index];
  if (node.fold != Fold::Leaf &&
      QRectF(node.box.topLeft(), QSizeF(22, metrics::titleRow)).contains(point))
    return emit foldToggled(index);
  for (int chip = 0; chip < node.chips.size() && detailAt(zoom_) == Detail::Full; ++chip)
    if (node.chipBox(chip).contains(point) && node.chips[chip].op != OpId::None)
      return emit chipChosen(index, node.chips[chip]);
  branches_.clear();
  choose(index);
}

void GraphViewport::mouseDoubleClickEvent(QMouseEvent* event) {
  // The release that follows is no click.
  isDragging_ = true;
  const int index = picture_ ? picture_->nodeAt(toScene(event->position())) : -1;
  if (picture_ && detailAt(zoom_) != Detail::Full)
    zoomBy(readableZoom / zoom_, event->position());
  else if (index >= 0 && picture_->scene.nodes[index].fold != Fold::Leaf)
    emit foldToggled(index);
  grabbed_ = toScene(event->position());
}

void GraphViewport::choose(int node) {
  setSelection({}, node);
  emit nodeChosen(node);
}

void GraphViewport::followEdge(int direction) {
  const int cameFrom = cursor_;
  const std::vector<int> ways = cursor_ < 0 ? std::vector{picture_->nodeNearCentreOf(inView())}
                                            : picture_->neighboursOf(cursor_, direction);
  if (ways.empty() || ways[0] < 0)
    return;
  branches_ = ways;
  const QList<SceneNode>& nodes = picture_->scene.nodes;
  choose(std::ranges::min(ways, {}, [&](int way) {
    return cameFrom < 0
               ? 0
               : (nodes[way].box.center() - nodes[cameFrom].box.center()).manhattanLength();
  }));
  bringIntoView(cursor_);
}

void GraphViewport::tryNextBranch(int direction) {
  const auto here = std::ranges::find(branches_, cursor_);
  if (here == branches_.end())
    return;
  choose(branches_[(here - branches_.begin() + std::ssize(branches_) + direction) %
                   std::ssize(branches_)]);
  bringIntoView(cursor_);
}

void GraphViewport::keyPressEvent(QKeyEvent* event) {
  static const std::map<int, QPoint> arrows{{Qt::Key_Up, {0, -1}},
                                            {Qt::Key_Down, {0, 1}},
                                            {Qt::Key_Left, {-1, 0}},
                                            {Qt::Key_Right, {1, 0}}};
  const int key = picture_ ? event->key() : 0;
  const QPoint arrow = arrows.contains(key) ? arrows.at(key) : QPoint();
  if (!arrow.isNull() && event->modifiers().testFlag(Qt::ShiftModifier))
    lookAt(centre_ + (QPointF(arrow) * 120 / zoom_));
  else if (arrow.y() != 0)
    followEdge(arrow.y());
  else if (arrow.x() != 0)
    tryNextBranch(arrow.x());
  else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
    zoomBy(key == Qt::Key_Minus ? 0.8 : 1.25);
  else if ((key == Qt::Key_Return || key == Qt::Key_Space) && cursor_ >= 0 &&
           picture_->scene.nodes[cursor_].fold != Fold::Leaf)
    emit foldToggled(cursor_);
  else
    QWidget::keyPressEvent(event);
}

} // namespace passlens
