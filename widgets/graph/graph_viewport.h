#pragma once

#include "core/client/async/task.h"
#include "widgets/graph/minimap.h"
#include "widgets/graph/picture.h"
#include "widgets/style/theme.h"

#include <deque>
#include <unordered_set>

namespace passlens {

/// Paints the part of a picture that is in view, and turns mouse and keys into movement and
/// choices.
class GraphViewport : public QWidget {
  Q_OBJECT

public:
  GraphViewport();

  const PicturePtr& picture() const { return picture_; }
  /// Leaves the camera where it is.
  void setPicture(PicturePtr picture);
  const Look& look() const { return look_; }
  void setColouring(Colouring colouring, Heat heat = {});
  const Badges& badges() const { return badges_; }
  void setBadges(Badges badges);
  /// Keyboard navigation starts from `cursor`, which is a node or -1.
  void setSelection(const QList<OpId>& ops, int cursor);
  int cursorNode() const { return cursor_; }
  bool hasOverview() const { return overview_ != nullptr; }

  qreal zoom() const { return zoom_; }
  QPointF toView(QPointF inScene) const { return transform().map(inScene); }
  QRectF inView() const { return transform().inverted().mapRect(QRectF(rect())); }
  /// Moves the camera so that a point of the scene is at a point of this widget.
  void pin(QPointF inScene, QPointF here);
  void zoomBy(qreal factor, std::optional<QPointF> around = {});
  void fit();
  /// Shows all of a small graph, or the start of a large one, at a readable size.
  void showStart();
  void bringIntoView(int node);

signals:
  void nodeChosen(int node);
  void chipChosen(int node, const passlens::Chip& chip);
  void foldToggled(int node);
  void colouringChanged();

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  QTransform transform() const;
  QPointF toScene(QPointF here) const { return transform().inverted().map(here); }
  qreal fittingZoom() const;
  void lookAt(QPointF centre);
  void makeOverview();
  void updateMinimap();
  void placeMinimap();
  void paintLegend(QPainter& painter);
  void paintMarks(QPainter& painter, const QRectF& area);
  void choose(int node);
  void followEdge(int direction);
  void tryNextBranch(int direction);

  PicturePtr picture_;
  std::shared_ptr<const Overview> overview_;
  std::deque<std::tuple<std::weak_ptr<const Picture>, Look, std::shared_ptr<const Overview>>>
      recentOverviews_;
  Job sketching_;
  Minimap* minimap_;
  Look look_{&theme()};
  Badges badges_;
  /// Set only if exactly one op is selected. That op's chips are marked too.
  OpId selectedOp_ = OpId::None;
  std::unordered_set<int> selectedNodes_;
  int cursor_ = -1;
  /// Lists the nodes that the last move along an edge could have gone to.
  std::vector<int> branches_;
  QPointF centre_;
  qreal zoom_ = 1;
  /// These hold the scene point that the mouse grabbed, and whether it has been dragged.
  QPointF grabbed_;
  bool isDragging_ = false;
};

} // namespace passlens
