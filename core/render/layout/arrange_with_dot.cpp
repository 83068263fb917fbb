#include "core/render/layout/piece.h"
#include "core/render/layout/routes.h"

#include <graphviz/gvc.h>
#include <memory>

namespace passlens {
namespace {

constexpr qreal pointsPerInch = 72;

/// Graphviz 2.42 takes no const strings, though it changes none.
char* text(const char* literal) {
  return const_cast<char*>(literal);
}

void set(void* object, const char* name, const QByteArray& value) {
  agsafeset(object, text(name), text(value.constData()), text(""));
}

QByteArray inches(qreal points) {
  return QByteArray::number(points / pointsPerInch, 'f', 5);
}

class DotGraph {
public:
  explicit DotGraph(const Piece& piece) {
    set(graph_.get(), "nodesep", inches(boxGap));
    set(graph_.get(), "ranksep", inches(rowGap));
    // With a source or sink rank, the default ranking of Graphviz 2.42 uses freed memory each time
    // that a one-byte counter wraps, which is after a few hundred layouts.
    set(graph_.get(), "newrank", "true");
    // Without labels, no font is loaded.
    for (const auto& [name, value] :
         {std::pair("shape", "box"), {"fixedsize", "true"}, {"label", ""}})
      agattr(graph_.get(), AGNODE, text(name), text(value));
    for (const auto& [name, value] :
         {std::pair("dir", "none"), {"tailport", "s"}, {"headport", "n"}})
      agattr(graph_.get(), AGEDGE, text(name), text(value));

    for (const Piece::Box& box : piece.boxes) {
      Agnode_t* node = nodes_.emplace_back(
          agnode(graph_.get(), QByteArray::number(qsizetype{std::ssize(nodes_)}).data(), 1));
      set(node, "width", inches(box.width));
      set(node, "height", inches(box.height));
      if (box.role != Piece::Role::Box) {
        const char* rank = box.role == Piece::Role::TopPin ? "source" : "sink";
        Agraph_t* row = agsubg(graph_.get(), text(rank), 1);
        set(row, "rank", rank);
        agsubnode(row, node, 1);
      }
    }
    for (const auto& [from, to] : piece.edges)
      edges_.push_back(agedge(graph_.get(), nodes_[from], nodes_[to], nullptr, 1));
  }

  std::optional<Arrangement> layOut(const Piece& piece) {
    static GVC_t* const context = gvContext();
    if (gvLayout(context, graph_.get(), "dot") != 0)
      return std::nullopt;
    std::optional<Arrangement> arrangement = read(piece);
    gvFreeLayout(context, graph_.get());
    return arrangement;
  }

private:
  /// Flips the y axis, which points up in Graphviz.
  static QPointF pointOf(pointf point) { return {point.x, -point.y}; }

  std::optional<Arrangement> read(const Piece& piece) const {
    Arrangement arrangement;
    QRectF bounds;
    for (size_t index = 0; index < nodes_.size(); ++index) {
      QRectF& box =
          arrangement.boxes.emplace_back(0, 0, piece.boxes[index].width, piece.boxes[index].height);
      box.moveCenter(pointOf(ND_coord(nodes_[index])));
      bounds |= box;
    }
    for (size_t index = 0; index < edges_.size(); ++index) {
      const splines* curves = ED_spl(edges_[index]);
      if (!curves || curves->size == 0)
        return std::nullopt;
      Route& route = arrangement.routes.emplace_back();
      for (int point = 0; point < curves->list[0].size; ++point) {
        route += pointOf(curves->list[0].list[point]);
        bounds |= QRectF(route.last(), QSizeF(0.01, 0.01));
      }
      // dot ends an edge a point or two short of its boxes, so both ends are moved onto them.
      const QRectF& tail = arrangement.boxes[piece.edges[index].first];
      const QRectF& head = arrangement.boxes[piece.edges[index].second];
      route.first() = {tail.center().x(), tail.bottom()};
      route.last() = {std::clamp(route.last().x(), head.left(), head.right()),
                      std::clamp(route.last().y(), head.top(), head.bottom())};
      if (route.first().y() < route.last().y())
        keepFalling(route);
    }
    arrangement.size = bounds.size();
    for (QRectF& box : arrangement.boxes)
      box.translate(-bounds.topLeft());
    for (Route& route : arrangement.routes)
      route = moved(route, -bounds.topLeft());
    return arrangement;
  }

  std::unique_ptr<Agraph_t, decltype(&agclose)> graph_{agopen(text("piece"), Agdirected, nullptr),
                                                       agclose};
  std::vector<Agnode_t*> nodes_;
  std::vector<Agedge_t*> edges_;
};

} // namespace

std::optional<Arrangement> arrangeWithDot(const Piece& piece) {
  return DotGraph(piece).layOut(piece);
}

} // namespace passlens
