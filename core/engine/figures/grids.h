#pragma once

#include "core/model/ir/figure.h"
#include "core/model/tensor/tensor.h"

#include <functional>

namespace passlens {

/// A figure shows only the top left corner of a tensor that is larger than this.
inline constexpr qint64 mostCellsAcross = 10;

/// Builds a grid whose caption gives the size, and says whether only a corner is drawn.
inline Grid gridOf(const QString& caption, qint64 rows, qint64 columns,
                   const std::function<Cell(qint64, qint64)>& cellAt,
                   qint64 most = mostCellsAcross) {
  Grid grid{caption + QString(" %1×%2").arg(rows).arg(columns) +
                (std::max(rows, columns) > most ? ", corner" : ""),
            static_cast<int>(std::clamp<qint64>(columns, 1, most))};
  for (qint64 row = 0; row < std::min(rows, most); ++row)
    for (qint64 column = 0; column < std::min(columns, most); ++column)
      grid.cells += cellAt(row, column);
  return grid;
}

/// Returns a label such as "w12", or "w1,12" if an index has several digits.
inline QString labelOf(const QString& tensor, const Shape& position) {
  QStringList indices;
  for (const qint64 index : position)
    indices += QString::number(index);
  return tensor + indices.join(indices.join("").size() > indices.size() ? "," : "");
}

/// Joins the first few terms, and adds an ellipsis if there are more.
inline QString abridged(const QStringList& terms, const QString& separator) {
  constexpr qsizetype most = 12;
  return terms.mid(0, most).join(separator) + (terms.size() > most ? separator + "…" : "");
}

} // namespace passlens
