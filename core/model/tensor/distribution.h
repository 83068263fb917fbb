#pragma once

#include "core/model/tensor/tensor.h"

namespace passlens {

/// The spread of many numbers.
struct Distribution {
  qint64 count = 0;
  /// Counts the NaNs and infinities. The fields below leave them out.
  qint64 nonFinite = 0;
  double minimum = 0;
  double maximum = 0;
  double mean = 0;
  /// The bins have equal widths, and run from the minimum to the maximum.
  QList<qint64> bins;
  PASSLENS_FIELDS(Distribution, count, nonFinite, minimum, maximum, mean, bins)
};

Distribution distributionOf(const Tensor& tensor);

/// Returns text such as "1,024 values from -1 to 1, mean 0.02".
QString summaryOf(const Distribution& values);
/// Formats a number with a few significant digits.
QString brief(double number);

} // namespace passlens
