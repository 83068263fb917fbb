#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/tensor/tensor.h"

namespace passlens {

/// Replaces an extent or a trip count, wherever it occurs, by a smaller one.
struct Shrink {
  qint64 from = 0;
  qint64 to = 0;
  PASSLENS_FIELDS(Shrink, from, to)
};

/// Keeps the first elements along each axis of the shrink's extent.
inline Tensor shrunk(const Tensor& tensor, Shrink shrink) {
  Shape shape = tensor.shape;
  std::ranges::replace(shape, shrink.from, shrink.to);
  return gathered(tensor.type, tensor.data.constData(),
                  stridedOffsets(shape, stridesOf(tensor.shape)));
}

/// What is left of a module once some ops are removed. The values that they defined become
/// arguments, and the values that they used are returned.
struct ReductionCandidate {
  /// An op that could be taken out too.
  struct Part {
    Subject subject;
    /// Functions are tier 0, their ops tier 1, and so on inward. Large constants come last.
    int tier = 0;
    PASSLENS_FIELDS(Part, subject, tier)
  };
  /// An argument of the entry function replaces a result of `op`, or else an original argument.
  struct Argument {
    OpId op = OpId::None;
    int index = 0;
    PASSLENS_FIELDS(Argument, op, index)
  };

  /// The text is empty if the candidate does not verify.
  QByteArray text;
  /// The count leaves out modules, functions, constants and terminators.
  int ops = 0;
  QList<Part> parts;
  QList<Argument> arguments;
  /// Lists the extents and trip counts above 1, the largest first.
  QList<qint64> extents;
  PASSLENS_FIELDS(ReductionCandidate, text, ops, parts, arguments, extents)
};

} // namespace passlens
