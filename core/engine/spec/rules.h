#pragma once

#include "core/model/tensor/tensor.h"

#include <QVariant>

#include <optional>

// The shape rules and the ERROR_IF conditions of the operators of TOSA 1.0.2. Validation gives them
// what the IR says of an op, and the reference gives them the tensors of each execution.

namespace passlens::spec {

/// What is known of an operand or a result. No rule is broken by what is not known.
struct Argument {
  std::optional<ElementType> type;
  /// Negative where it is dynamic. A !tosa.shape has one dimension, which is its length.
  std::optional<Shape> shape;
  std::optional<Tensor> value;
};

struct Op {
  /// Without "tosa.".
  QString name;
  QList<Argument> operands;
  QList<Argument> results;
  /// A number, a Shape, or the name of an enumerator.
  QVariantHash attributes;
};

/// One dimension of an argument. The results are counted after the operands.
struct Place {
  static constexpr qsizetype everyAxis = -1;
  qsizetype argument = 0;
  qsizetype axis = everyAxis;
  bool operator==(const Place&) const = default;
};

struct Violation {
  /// The same words whenever this rule is broken.
  QString cause;
  /// With the numbers.
  QString message;
  /// The dimensions that disagree.
  QList<Place> places;
  /// A sentence, where one is known.
  QString fix;
  /// For MLIR's -1, which stands for an extent that follows from the others.
  bool isExecutable = false;
};

/// Nothing for an op that has regions, or that the specification lacks. The op need not verify.
QList<Violation> violationsOf(const Op& op);

/// The specification's names for an argument and, if it has a fixed rank, for its dimensions.
struct ArgumentNames {
  QString name;
  QStringList dimensions;
  bool isShape = false;
};

/// One for each operand and result, or nothing if the op has no such signature.
QList<ArgumentNames> namesOf(const Op& op);

} // namespace passlens::spec
