#include "core/render/figure_drawing.h"

#include "core/render/svg_canvas.h"

namespace passlens {
namespace {

constexpr qreal margin = 10;
constexpr qreal textSize = 11;
constexpr qreal lineHeight = 15;
constexpr qreal cellTextSize = 9;
constexpr qreal cellHeight = 19;
constexpr qreal barHeight = 14;

/// Wraps a paragraph, at spaces where possible. Continuation lines of code are indented.
QStringList wrapped(const Paragraph& paragraph, qreal width) {
  const qsizetype columns =
      std::max<qsizetype>(16, static_cast<qsizetype>(width / metrics::widthOf("m", textSize)));
  const QString indent(paragraph.role == Paragraph::Role::Code ? 4 : 0, ' ');
  QStringList lines;
  for (QString rest : paragraph.text.split('\n')) {
    rest = asLabel(rest, 2000);
    while (rest.size() > columns) {
      const qsizetype space = rest.lastIndexOf(' ', columns);
      const qsizetype end = space > columns / 3 ? space : columns;
      lines += rest.first(end);
      rest = indent + rest.sliced(end).trimmed();
    }
    lines += rest;
  }
  return lines;
}

QColor colourOf(Ink ink, int phase, const Theme& colours) {
  // Neighbouring phases get colours that are far apart.
  constexpr auto order = std::to_array({0, 3, 2, 4, 5, 1, 6, 7, 8});
  switch (ink) {
  case Ink::Chosen:
    return colours.accent;
  case Ink::Wrong:
    return colours.error;
  case Ink::Phase:
    return colours.dialects[order[static_cast<size_t>(phase) % order.size()]];
  default:
    return colours.faint;
  }
}

void drawBox(Canvas& canvas, const FigureDrawing::Mark& mark, const Theme& colours,
             const Cell* pointed) {
  const Ink ink = *mark.ink;
  const QColor colour = colourOf(ink, mark.cell ? mark.cell->phase : 0, colours);
  const bool isPointed = pointed && mark.cell && mark.cell->name == pointed->name;
  const bool isLit =
      isPointed || (pointed && mark.cell && pointed->sources.contains(mark.cell->name));
  const bool isHollow = ink == Ink::Padding || ink == Ink::Dropped;
  const bool isSolid = isLit || (!mark.cell && (ink == Ink::Chosen || ink == Ink::Wrong));
  const QRectF area = mark.cell ? mark.area.adjusted(0.5, 0.5, -1.5, -1.5) : mark.area;
  canvas.box(area, mark.cell ? 2 : 0,
             isSolid ? colour : colours.tint(colour, isHollow ? 0.05F : 0.24F),
             isPointed  ? colours.text
             : isHollow ? colours.border
                        : QColor(),
             isPointed ? 2 : 1);
  const qreal textWidth = metrics::widthOf(mark.text, cellTextSize);
  if (!mark.text.isEmpty() && textWidth <= area.width())
    canvas.text(area.center() + QPointF(-textWidth / 2, 3.2), mark.text, cellTextSize,
                isSolid    ? colours.base
                : isHollow ? colours.faint
                           : colours.text,
                isLit);
  if (ink == Ink::Dropped)
    canvas.curve({area.bottomLeft(), area.bottomLeft(), area.topRight(), area.topRight()},
                 colours.faint, 1, false);
}

void drawLine(Canvas& canvas, const FigureDrawing::Mark& mark, const Theme& colours) {
  using enum Paragraph::Role;
  // SVG drops the spaces at the start of a text.
  const qsizetype indent =
      std::ranges::find_if(mark.text, [](QChar letter) { return letter != ' '; }) -
      mark.text.begin();
  canvas.text(mark.area.topLeft() +
                  QPointF(metrics::widthOf(mark.text.first(indent), textSize), textSize),
              mark.text.sliced(indent), textSize,
              mark.role == Wrong   ? colours.error
              : mark.role == Right ? colours.good
              : mark.role == Code  ? colours.type
                                   : colours.text,
              mark.role == Heading);
}

} // namespace

FigureDrawing::FigureDrawing(const Figure& figure, qreal width) : width_(width), bottom_(margin) {
  for (const Block& block : figure.blocks) {
    std::visit([this](const auto& part) { add(part); }, block);
    const auto* paragraph = std::get_if<Paragraph>(&block);
    bottom_ += paragraph && paragraph->subject.op != OpId::None ? 1 : 5;
  }
  bottom_ += margin / 2;
}

void FigureDrawing::add(const Paragraph& paragraph) {
  bottom_ += paragraph.role == Paragraph::Role::Heading && !marks_.empty() ? 6 : 0;
  for (const QString& line : wrapped(paragraph, width_ - (2 * margin))) {
    marks_.push_back({{margin, bottom_, metrics::widthOf(line, textSize), lineHeight},
                      line,
                      {},
                      paragraph.role,
                      nullptr,
                      paragraph.subject});
    bottom_ += lineHeight;
  }
}

void FigureDrawing::add(const QList<Grid>& grids) {
  constexpr qreal gap = 14;
  QPointF corner(margin, bottom_);
  for (const Grid& grid : grids) {
    qreal cellWidth = 22;
    for (const Cell& cell : grid.cells)
      cellWidth = std::max(cellWidth, std::ceil(metrics::widthOf(cell.text, cellTextSize)) + 5);
    cellWidth = std::min(cellWidth, (width_ - (2 * margin)) / grid.columns);
    const qreal width =
        std::max(cellWidth * grid.columns, metrics::widthOf(grid.caption, textSize));
    if (corner.x() > margin && corner.x() + width > width_ - margin)
      corner = {margin, bottom_ + 4};
    marks_.push_back(
        {{corner, QSizeF(width, lineHeight)}, grid.caption, {}, Paragraph::Role::Code});
    for (int index = 0; const Cell& cell : grid.cells) {
      const auto [row, column] = std::div(index++, grid.columns);
      const QRectF area(corner + QPointF(column * cellWidth, lineHeight + 2 + (row * cellHeight)),
                        QSizeF(cellWidth, cellHeight));
      marks_.push_back({area, cell.text, cell.ink, {}, &cell});
      bottom_ = std::max(bottom_, area.bottom());
    }
    corner.rx() += width + gap;
  }
}

void FigureDrawing::add(const Ruler& ruler) {
  const qreal unit = (width_ - (2 * margin)) / std::max(ruler.length, 1.0);
  for (const Track& track : ruler.tracks) {
    add(track.caption);
    bottom_ += 1;
    for (const Span& span : track.spans) {
      if (span.to <= span.from)
        continue;
      // A span has a minimum width, so that one element among thousands stays visible.
      const qreal width = std::max(2.0, (span.to - span.from) * unit);
      const QRectF area(std::min(margin + (span.from * unit), width_ - margin - width), bottom_,
                        width, barHeight);
      marks_.push_back({area, span.text, span.ink, {}, nullptr, track.caption.subject});
      for (int element = 1; !ruler.mark && unit >= 5 && element < span.to - span.from; ++element)
        ticks_.emplace_back(area.left() + (element * unit) - 0.5, area.bottom() - 3, 1, 3);
    }
    if (ruler.mark)
      limits_.emplace_back(margin + (*ruler.mark * unit) - 1, bottom_ - 1, 2, barHeight + 3);
    bottom_ += barHeight + 5;
  }
}

void FigureDrawing::draw(Canvas& canvas, const Theme& colours, const Cell* pointed) const {
  for (const Mark& mark : marks_)
    mark.ink ? drawBox(canvas, mark, colours, pointed) : drawLine(canvas, mark, colours);
  for (const QRectF& tick : ticks_)
    canvas.box(tick, 0, colours.border);
  for (const QRectF& limit : limits_)
    canvas.box(limit, 0, colours.text);
}

QByteArray svgOf(const Figure& figure, const Theme& colours, const Cell* pointed) {
  Figure whole = figure;
  whole.blocks.prepend(Paragraph{figure.title, Paragraph::Role::Heading});
  if (pointed)
    whole.say("Lit: " + pointed->formula, Paragraph::Role::Code);
  const FigureDrawing drawing(whole, 720);
  const QRectF bounds({}, drawing.size());
  SvgCanvas canvas(bounds);
  canvas.box(bounds, 0, colours.base, {}, 1);
  drawing.draw(canvas, colours, pointed);
  return canvas.finish();
}

} // namespace passlens
