#pragma once

#include "core/engine/tosa/reference/kernel.h"

namespace passlens::reference {

/// An op that the reference has executed.
struct Executed {
  QString name;
  Call call;
  /// Holds how far each element of each input may be off. An empty list means that all are exact.
  QList<Reals> inputBounds;
  Tensors results;
  ElementType accumulator;
};

/// Returns, for each element of each result, how far from it a compliant implementation may be: the
/// op's precision requirement, and what the inputs' bounds can do. Infinity means no requirement.
QList<Reals> boundsOf(const Executed& op);

} // namespace passlens::reference
