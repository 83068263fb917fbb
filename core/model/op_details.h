#pragma once

#include "core/model/ids.h"

#include <QStringList>

#include <cmath>
#include <optional>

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

/// `visit(use)` gives each number to `use`. It is called twice.
Distribution distributionOf(const auto& visit) {
  constexpr int binCount = 40;
  Distribution spread{.minimum = HUGE_VAL, .maximum = -HUGE_VAL};
  long double sum = 0;
  visit([&](double number) {
    ++spread.count;
    if (!std::isfinite(number))
      return void(++spread.nonFinite);
    spread.minimum = std::min(spread.minimum, number);
    spread.maximum = std::max(spread.maximum, number);
    sum += number;
  });
  if (spread.count == spread.nonFinite)
    return {spread.count, spread.nonFinite};
  spread.mean = static_cast<double>(sum / (spread.count - spread.nonFinite));
  // In halves, since the whole range may not be finite.
  const double halfRange = (spread.maximum / 2) - (spread.minimum / 2);
  spread.bins.resize(halfRange > 0 ? binCount : 1);
  visit([&, bins = spread.bins.data()](double number) {
    if (std::isfinite(number))
      ++bins[halfRange > 0
                 ? std::min(binCount - 1, static_cast<int>(((number / 2) - (spread.minimum / 2)) /
                                                           halfRange * binCount))
                 : 0];
  });
  return spread;
}

struct Fact {
  QString name;
  QString text;
  /// For an operand, the op that defines it.
  OpId op = OpId::None;
  PASSLENS_FIELDS(Fact, name, text, op)
};

struct OpDetails {
  OpId id = OpId::None;
  QString name;
  Position source;
  /// What the front end wrote into its `loc(...)`: names of layers, and lines of other files.
  QStringList layers;
  QStringList codeLines;
  QList<Fact> operands;
  QList<Fact> results;
  QList<Fact> attributes;
  /// Of a constant whose values are in the file.
  std::optional<Distribution> values;
  PASSLENS_FIELDS(OpDetails, id, name, source, layers, codeLines, operands, results, attributes,
                  values)
};

} // namespace passlens
