#include "core/model/ir/figure.h"

#include <algorithm>

namespace passlens {

std::vector<const Cell*> Figure::pointableCells() const {
  std::vector<const Cell*> cells;
  for (const Block& block : blocks)
    if (const auto* grids = std::get_if<QList<Grid>>(&block))
      for (const Grid& grid : *grids)
        for (const Cell& cell : grid.cells)
          if (!cell.formula.isEmpty())
            cells.push_back(&cell);
  return cells;
}

const Cell* Figure::richestCell() const {
  const auto last = std::ranges::find_if(blocks.rbegin(), blocks.rend(), [](const Block& block) {
    return std::holds_alternative<QList<Grid>>(block);
  });
  if (last == blocks.rend())
    return nullptr;
  const QList<Cell>& cells = std::get<QList<Grid>>(*last).last().cells;
  const auto richest =
      std::ranges::max_element(cells, {}, [](const Cell& cell) { return cell.sources.size(); });
  return richest == cells.end() || richest->formula.isEmpty() ? nullptr : &*richest;
}

QList<Paragraph> Figure::paragraphs() const {
  QList<Paragraph> all;
  for (const Block& block : blocks) {
    if (const auto* paragraph = std::get_if<Paragraph>(&block))
      all += *paragraph;
    if (const auto* ruler = std::get_if<Ruler>(&block))
      for (const Track& track : ruler->tracks)
        all += track.caption;
  }
  return all;
}

bool Figure::showsFault() const {
  return std::ranges::count(paragraphs(), Paragraph::Role::Wrong, &Paragraph::role) > 0;
}

qsizetype fittestFigure(const QList<Figure>& figures, StepIndex step, const QString& stage,
                        OpId op) {
  const auto fitness = [&](const Figure& figure) {
    // Every TOSA op has a figure of its validation, which says little unless it fails.
    const bool isRoutine = figure.stage == "validation" && !figure.showsFault();
    return std::tuple(figure.stage == stage, !isRoutine, figure.op == op,
                      -std::abs(figure.step.value - step.value));
  };
  return std::ranges::max_element(figures, {}, fitness) - figures.begin();
}

} // namespace passlens
