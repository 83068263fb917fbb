#pragma once

#include "core/model/tensor/tensor.h"

#include <functional>

// These are the inner loops of convolutions and matmul. They run on all cores, in vectors of
// doubles. A double holds the sums of 8-bit and 16-bit products exactly.

namespace passlens::reference {

/// Splits the range from 0 to `count` among threads, if there is enough work to repay them.
void inParallel(qint64 count, qint64 operationsOfItem,
                const std::function<void(qint64 begin, qint64 end)>& work);

/// A matrix whose element (k, n) is `numbers[k * depthStride + n * widthStride]`.
struct MatrixView {
  const double* numbers;
  qint64 depth;
  qint64 width;
  qint64 depthStride;
  qint64 widthStride;
};

/// Writes one row of the left matrix, which has `right.depth` numbers.
using RowMaker = std::function<void(qint64 row, double* numbers)>;

/// `product` gets `rows` times `right.width` numbers. The left side is made a few rows at a time,
/// so that a convolution's windows are never all in memory.
void multiplyRows(qint64 rows, const RowMaker& makeRow, const MatrixView& right, double* product);

/// Computes `sums[i] += one[i] * other[i]` for each i below `count`.
void addProducts(double* sums, const double* one, const double* other, qint64 count);

} // namespace passlens::reference
