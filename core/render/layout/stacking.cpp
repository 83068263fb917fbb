#include "core/render/layout/stacking.h"

#include "core/render/layout/routes.h"

#include <QtMath>

#include <map>

// An edge between two pieces ends at a pin on the bottom of the upper one, and starts again at a
// pin on the top of the lower one, so each piece is arranged without the other. The two halves are
// then joined by a curve, or, where the lower piece starts a column, by a lane through the gutter.

namespace passlens {
namespace {

constexpr qreal tallestSingleColumn = 9000;
constexpr qreal screenAspect = 1.6;
constexpr qreal laneGap = 8;
constexpr qreal gutter = 130;
/// How far a piece may leave its column's axis to keep the edges from the piece above straight.
constexpr qreal mostDrift = 120;

/// Returns the size of a node together with its stem.
QSizeF footprintOf(const SceneNode& node) {
  return {std::max(node.box.width(), metrics::widthOf(node.type, metrics::smallSize)),
          node.box.height() + node.stemHeight()};
}

void putAt(SceneNode& node, const QRectF& footprint) {
  node.box.moveTopLeft({footprint.center().x() - (node.box.width() / 2), footprint.top()});
}

/// A piece of the partition, laid out.
struct Slab {
  const Arrangement* arrangement = nullptr;
  /// Pins are keyed by the node that their edges come from.
  std::map<int, int> topPins;
  std::map<int, int> bottomPins;
  /// Holds, for each edge of the piece's members, the index of its route in the arrangement.
  std::vector<int> routes;
  QPointF offset;
  bool startsColumn = false;

  QRectF bounds() const { return {offset, arrangement->size}; }
  qreal meanXOf(const std::map<int, int>& pins) const {
    qreal sum = 0;
    for (const auto& [source, pin] : pins)
      sum += arrangement->boxes[pin].center().x();
    return pins.empty() ? arrangement->size.width() / 2 : sum / static_cast<qreal>(pins.size());
  }
};

Slab slabOf(const Members& members, const Arrange& arrange, const Scene& scene) {
  Piece piece;
  Slab slab;
  std::unordered_map<int, int> boxOf;
  for (const int node : members.nodes) {
    boxOf[node] = static_cast<int>(piece.boxes.size());
    const QSizeF size = footprintOf(scene.nodes[node]);
    piece.boxes.push_back({qCeil(size.width()), qCeil(size.height()), Piece::Role::Box});
  }
  const auto pinFor = [&](int source, Piece::Role role) {
    const auto [pin, isNew] = (role == Piece::Role::TopPin ? slab.topPins : slab.bottomPins)
                                  .try_emplace(source, piece.boxes.size());
    if (isNew)
      piece.boxes.push_back({2, 2, role});
    return pin->second;
  };
  std::map<std::pair<int, int>, int> routeOf;
  for (const int index : members.edges) {
    const SceneEdge& edge = scene.edges[index];
    const int from =
        boxOf.contains(edge.from) ? boxOf[edge.from] : pinFor(edge.from, Piece::Role::TopPin);
    const int to =
        boxOf.contains(edge.to) ? boxOf[edge.to] : pinFor(edge.from, Piece::Role::BottomPin);
    const auto [route, isNew] = routeOf.try_emplace({from, to}, piece.edges.size());
    if (isNew)
      piece.edges.emplace_back(from, to);
    slab.routes.push_back(route->second);
  }
  slab.arrangement = &arrange(piece);
  return slab;
}

class Stack {
public:
  Stack(const Partition& partition, const Arrange& arrange, Scene& scene)
      : partition_(partition), scene_(scene) {
    for (const Members& piece : partition.pieces)
      slabs_.push_back(slabOf(piece, arrange, scene));
  }

  QSizeF place() {
    placeSlabs();
    const QSizeF shelves = shelveLooseNodes();
    const QPointF below(0, shelves.isEmpty() || slabs_.empty() ? shelves.height()
                                                               : shelves.height() + rowGap);
    for (size_t index = 0; index < slabs_.size(); ++index) {
      slabs_[index].offset += below;
      fillIn(index);
    }
    return {std::max(size_.width(), shelves.width()), size_.height() + below.y()};
  }

private:
  qreal columnHeight() const {
    qreal height = 0;
    qreal area = 0;
    for (const Slab& slab : slabs_) {
      height += slab.arrangement->size.height();
      area += slab.arrangement->size.height() * (slab.arrangement->size.width() + (2 * gutter));
    }
    return height <= tallestSingleColumn ? HUGE_VAL : std::sqrt(area / screenAspect);
  }

  void placeSlabs() {
    const qreal tallest = columnHeight();
    for (size_t first = 0; first < slabs_.size();) {
      // The edges that come over from the column before need room above.
      const qreal top = tallest == HUGE_VAL ? 0 : gutter;
      size_t end = first;
      QRectF column;
      for (; end < slabs_.size() &&
             (end == first || column.height() + (slabs_[end].bounds().height() / 2) < tallest);
           ++end) {
        Slab& slab = slabs_[end];
        slab.offset = {-slab.arrangement->size.width() / 2, top};
        if (end > first)
          hangUnder(slabs_[end - 1], slab);
        column |= slab.bounds();
      }
      const qreal left = first == 0 ? 0 : size_.width() + gutter;
      slabs_[first].startsColumn = true;
      columnLefts_[first] = left;
      for (; first < end; ++first)
        slabs_[first].offset.rx() += left - column.left();
      size_ = {left + column.width(), std::max(size_.height(), column.bottom() + top)};
    }
  }

  static void hangUnder(const Slab& upper, Slab& slab) {
    const qreal straight =
        upper.offset.x() + upper.meanXOf(upper.bottomPins) - slab.meanXOf(slab.topPins);
    const qreal left =
        std::clamp(straight, slab.offset.x() - mostDrift, slab.offset.x() + mostDrift);
    qreal swing = 0;
    for (const auto& [source, pin] : slab.topPins)
      swing = std::max(swing, std::abs(left + slab.arrangement->boxes[pin].x() - upper.offset.x() -
                                       upper.arrangement->boxes[upper.bottomPins.at(source)].x()));
    slab.offset = {left, upper.bounds().bottom() +
                             (slab.topPins.empty() ? rowGap : std::min(swing / 3, 100.0))};
  }

  QSizeF shelveLooseNodes() {
    qreal area = 0;
    QSizeF tallest(0, 0);
    qreal width = size_.width();
    for (const int node : partition_.loose) {
      const QSizeF size = footprintOf(scene_.nodes[node]);
      area += (size.width() + boxGap) * (size.height() + rowGap);
      tallest = size.height() > tallest.height() ? size : tallest;
      width = std::max(width, size.width());
    }
    width =
        std::max(width, std::sqrt((area - (tallest.width() * tallest.height())) * screenAspect));
    QRectF bounds;
    for (QPointF corner; const int node : partition_.loose) {
      const QSizeF size = footprintOf(scene_.nodes[node]);
      // A large function gets a shelf of its own.
      if (corner.x() > 0 &&
          (corner.x() + size.width() > width || size.height() > 8 * (bounds.bottom() - corner.y())))
        corner = {0, bounds.bottom() + rowGap};
      putAt(scene_.nodes[node], {corner, size});
      bounds |= QRectF(corner, size);
      corner.rx() += size.width() + boxGap;
    }
    return bounds.size();
  }

  void fillIn(size_t index) {
    const Slab& slab = slabs_[index];
    const Members& members = partition_.pieces[index];
    for (size_t box = 0; box < members.nodes.size(); ++box)
      putAt(scene_.nodes[members.nodes[box]], slab.arrangement->boxes[box].translated(slab.offset));
    for (size_t number = 0; number < members.edges.size(); ++number) {
      SceneEdge& edge = scene_.edges[members.edges[number]];
      Route part = moved(slab.arrangement->routes[slab.routes[number]], slab.offset);
      // The end is moved onto the target's box, since it may point at the stem or beside the box.
      if (const QRectF& head = scene_.nodes[edge.to].box;
          std::ranges::count(members.nodes, edge.to) > 0)
        part.last() = {std::clamp(part.last().x(), head.left(), head.right()),
                       std::min(part.last().y(), head.bottom())};
      if (edge.route.isEmpty()) {
        edge.route = part;
        continue;
      }
      if (slab.startsColumn)
        crossGutter(index, edge, part.first());
      else
        swoopTo(edge.route, part.first());
      edge.route += part.sliced(1);
    }
  }

  void crossGutter(size_t index, SceneEdge& edge, QPointF end) {
    const Slab& slab = slabs_[index];
    const qreal lane =
        laneGap *
        static_cast<qreal>(std::distance(slab.topPins.begin(), slab.topPins.find(edge.from)) + 2);
    const qreal under = slabs_[index - 1].bounds().bottom() + lane;
    const qreal between = columnLefts_.at(index) - gutter + lane + laneGap;
    const qreal over = slab.offset.y() - lane;
    turnThrough(
        edge.route,
        {{edge.route.last().x(), under}, {between, under}, {between, over}, {end.x(), over}, end});
  }

  const Partition& partition_;
  Scene& scene_;
  std::vector<Slab> slabs_;
  std::map<size_t, qreal> columnLefts_;
  QSizeF size_{0, 0};
};

} // namespace

QSizeF stackUp(const Partition& partition, const Arrange& arrange, Scene& scene) {
  return Stack(partition, arrange, scene).place();
}

} // namespace passlens
