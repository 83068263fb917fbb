#pragma once

#include "core/engine/tosa/reference/bounds.h"

// In each of these, `wide` is the op's call with its floats in f64.

namespace passlens::reference {

bool isDotProduct(const QString& name);
/// Returns NaN if any number is.
double largestMagnitudeOf(const Reals& numbers);

/// Returns the specification's absolute bound, which grows with the sum of the products'
/// magnitudes.
Reals dotProductBoundsOf(const Executed& op, const Call& wide, qsizetype result,
                         const Reals& exact);
/// Adds the errors of the terms as independent ones. Their worst case would multiply at each layer.
Reals carriedByDotProduct(const Executed& op, const Call& wide, const QList<Reals>& inputBounds);

} // namespace passlens::reference
