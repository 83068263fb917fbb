#include "widgets/figure/figure_panel.h"

#include "core/render/painter_canvas.h"

#include <QMouseEvent>
#include <QScrollBar>

namespace passlens {
namespace {

bool isPointable(const FigureDrawing::Mark& mark) {
  return mark.cell ? !mark.cell->formula.isEmpty() : mark.subject.op != OpId::None;
}

} // namespace

FigurePanel::FigurePanel(const QString& accessibleName) {
  setAccessibleName(accessibleName);
  setFrameShape(QFrame::NoFrame);
  // A scroll bar that came and went would change the figure's width, and with it the height.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  verticalScrollBar()->setSingleStep(20);
  viewport()->setMouseTracking(true);
  layOut();
}

void FigurePanel::setFigure(const Figure& figure) {
  if (figure == figure_)
    return;
  if (figure.title != figure_.title)
    verticalScrollBar()->setValue(0);
  figure_ = figure;
  QStringList words;
  for (const Paragraph& paragraph : figure_.paragraphs())
    words += paragraph.text;
  setAccessibleDescription(words.join('\n'));
  layOut();
  pointAt(figure_.richestCell());
}

void FigurePanel::layOut() {
  // Longer lines are hard to read.
  drawing_.emplace(figure_, std::min(viewport()->width(), 900));
  cursor_.reset();
  verticalScrollBar()->setRange(0, qCeil(drawing_->size().height()) - viewport()->height());
  verticalScrollBar()->setPageStep(viewport()->height());
  viewport()->update();
}

void FigurePanel::pointAt(const Cell* cell) {
  pointed_ = cell;
  viewport()->update();
  emit pointedAt(cell ? cell->formula : QString());
}

QRectF FigurePanel::areaOf(const QString& text) const {
  const auto mark = std::ranges::find(drawing_->marks(), text, &Mark::text);
  return mark == drawing_->marks().end() ? QRectF()
                                         : mark->area.translated(0, -verticalScrollBar()->value());
}

const FigurePanel::Mark* FigurePanel::markAt(QPointF place) const {
  const auto mark = std::ranges::find_if(drawing_->marks(), [&](const Mark& other) {
    return isPointable(other) &&
           other.area.contains(place + QPointF(0, verticalScrollBar()->value()));
  });
  return mark == drawing_->marks().end() ? nullptr : &*mark;
}

const FigurePanel::Mark* FigurePanel::markBeside(QPointF direction) const {
  QPointF here = cursor_ ? cursor_->topLeft() : QPointF();
  for (const Mark& mark : drawing_->marks())
    here = pointed_ && mark.cell == pointed_ ? mark.area.topLeft() : here;
  const Mark* nearest = nullptr;
  qreal least = INFINITY;
  for (const Mark& mark : drawing_->marks()) {
    const QPointF way = mark.area.topLeft() - here;
    const qreal ahead = QPointF::dotProduct(way, direction);
    const qreal distance = ahead + (3 * (way.manhattanLength() - ahead));
    if (isPointable(mark) && (mark.cell || !mark.ink) && ahead > 1 && distance < least) {
      nearest = &mark;
      least = distance;
    }
  }
  return nearest;
}

void FigurePanel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme().base);
  painter.translate(0, -verticalScrollBar()->value());
  if (cursor_)
    painter.fillRect(cursor_->adjusted(-3, 0, 3, 0), theme().selection);
  PainterCanvas canvas(painter);
  drawing_->draw(canvas, theme(), pointed_);
}

void FigurePanel::resizeEvent(QResizeEvent* /*event*/) {
  layOut();
}

void FigurePanel::mouseMoveEvent(QMouseEvent* event) {
  const Mark* mark = markAt(event->position());
  viewport()->setCursor(mark && !mark->cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
  if (mark && mark->cell && mark->cell != pointed_)
    pointAt(mark->cell);
}

void FigurePanel::mousePressEvent(QMouseEvent* event) {
  if (const Mark* mark = markAt(event->position()); mark && !mark->cell)
    emit opChosen(Subject(mark->subject));
}

void FigurePanel::keyPressEvent(QKeyEvent* event) {
  static const std::map<int, QPointF> directions{{Qt::Key_Left, {-1, 0}},
                                                 {Qt::Key_Right, {1, 0}},
                                                 {Qt::Key_Up, {0, -1}},
                                                 {Qt::Key_Down, {0, 1}}};
  const Mark* mark =
      directions.contains(event->key()) ? markBeside(directions.at(event->key())) : nullptr;
  if (!mark)
    return QAbstractScrollArea::keyPressEvent(event);
  QScrollBar& bar = *verticalScrollBar();
  bar.setValue(
      std::min(std::max(bar.value(), qCeil(mark->area.bottom()) + 20 - viewport()->height()),
               qFloor(mark->area.top()) - 20));
  if (mark->cell)
    return pointAt(mark->cell);
  cursor_ = mark->area;
  viewport()->update();
  emit opChosen(Subject(mark->subject));
}

} // namespace passlens
