#pragma once

#include "core/model/tensor/tensor.h"

namespace passlens {

/// The spread of many numbers.
struct Distribution {
  qint64 count = 0;
  /// NaNs and infinities. The other fields leave them out.
  qint64 nonFinite = 0;
  double minimum = 0;
  double maximum = 0;
  double mean = 0;
  /// Of equal width, from the minimum to the maximum.
  QList<qint64> bins;
  PASSLENS_FIELDS(Distribution, count, nonFinite, minimum, maximum, mean, bins)
};

Distribution distributionOf(const Tensor& tensor);

/// "1,024 values from -1 to 1, mean 0.02".
QString summaryOf(const Distribution& values);
/// A number in a few digits.
QString brief(double number);

} // namespace passlens
