#include "core/engine/tosa/reference/products.h"

#include <cstring>
#include <future>
#include <thread>

#ifdef __x86_64__
#define PASSLENS_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define PASSLENS_VECTORISED
#endif

namespace passlens::reference {

// A tile of the product stays in registers while its whole depth is summed.
constexpr qint64 tileRows = 6;
constexpr qint64 tileColumns = 8;
constexpr qint64 rowsOfBatch = 8 * tileRows;

/// Computes one tile. `left` is row-major, and `panel` holds `tileColumns` numbers for each step of
/// the depth.
PASSLENS_VECTORISED void multiplyTile(const double* left, const double* panel, qint64 depth,
                                      double* tile) {
  using Columns [[gnu::vector_size(tileColumns * sizeof(double))]] = double;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template would drop the vector attribute.
  Columns sums[tileRows]{};
  for (qint64 step = 0; step < depth; ++step) {
    Columns right;
    std::memcpy(&right, panel + (step * tileColumns), sizeof right);
    for (qint64 row = 0; row < tileRows; ++row)
      sums[row] += left[(row * depth) + step] * right;
  }
  std::memcpy(tile, sums, sizeof sums);
}

PASSLENS_VECTORISED void addProductsInVectors(double* sums, const double* one, const double* other,
                                              qint64 count) {
  for (qint64 index = 0; index < count; ++index)
    sums[index] += one[index] * other[index];
}

void addProducts(double* sums, const double* one, const double* other, qint64 count) {
  addProductsInVectors(sums, one, other, count);
}

void inParallel(qint64 count, qint64 operationsOfItem,
                const std::function<void(qint64, qint64)>& work) {
  constexpr qint64 operationsOfThread = 400'000;
  static const qint64 cores = std::max(1U, std::thread::hardware_concurrency());
  const qint64 shares =
      std::max<qint64>(1, std::min({cores, count, count * operationsOfItem / operationsOfThread}));
  std::vector<std::future<void>> helpers;
  for (qint64 share = 1; share < shares; ++share)
    helpers.push_back(
        std::async(std::launch::async, work, count * share / shares, count * (share + 1) / shares));
  work(0, count / shares);
  // `get` rethrows a helper's exception on this thread.
  for (std::future<void>& helper : helpers)
    helper.get();
}

void multiplyRows(qint64 rows, const RowMaker& makeRow, const MatrixView& right, double* product) {
  const qint64 depth = right.depth;
  const qint64 panels = (right.width + tileColumns - 1) / tileColumns;
  Reals packed(panels * depth * tileColumns);
  inParallel(panels, 8 * depth * tileColumns, [&](qint64 begin, qint64 end) {
    for (qint64 panel = begin; panel < end; ++panel)
      for (qint64 step = 0; step < depth; ++step)
        for (qint64 column = panel * tileColumns;
             column < std::min(right.width, (panel + 1) * tileColumns); ++column)
          packed[(((panel * depth) + step) * tileColumns) + (column % tileColumns)] =
              right.numbers[(step * right.depthStride) + (column * right.widthStride)];
  });

  inParallel(rows, depth * panels * tileColumns, [&](qint64 begin, qint64 end) {
    Reals left(rowsOfBatch * depth);
    std::array<double, tileRows * tileColumns> tile{};
    for (qint64 first = begin; first < end; first += rowsOfBatch) {
      const qint64 count = std::min(rowsOfBatch, end - first);
      for (qint64 row = 0; row < count; ++row)
        makeRow(first + row, left.data() + (row * depth));
      for (qint64 column = 0; column < right.width; column += tileColumns) {
        for (qint64 top = 0; top < count; top += tileRows) {
          multiplyTile(left.data() + (top * depth), packed.data() + (column * depth), depth,
                       tile.data());
          for (qint64 row = 0; row < std::min(tileRows, count - top); ++row)
            std::copy_n(&tile[row * tileColumns], std::min(tileColumns, right.width - column),
                        product + ((first + top + row) * right.width) + column);
        }
      }
    }
  });
}

} // namespace passlens::reference
