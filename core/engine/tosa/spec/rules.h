#pragma once

#include "core/model/tensor/tensor.h"

#include <QVariant>

#include <optional>

// This header checks the shape rules and ERROR_IF conditions of TOSA 1.0.2. Validation passes in
// what the IR says of an op, and the reference passes in the tensors of each execution.

namespace passlens::spec {

/// Holds what is known of an operand or a result. An unknown part never breaks a rule.
struct Argument {
  std::optional<ElementType> type;
  /// A dynamic extent is negative. A !tosa.shape has one dimension, which is its length.
  std::optional<Shape> shape;
  std::optional<Tensor> value;
};

struct Op {
  /// The op's name, without "tosa.".
  QString name;
  QList<Argument> operands;
  QList<Argument> results;
  /// Each value is a number, a Shape, or the name of an enumerator.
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
  /// A short description that is the same for every violation of this rule.
  QString cause;
  /// The full message, with this op's numbers.
  QString message;
  /// The dimensions that disagree.
  QList<Place> places;
  /// A sentence that says how to fix the op, or empty if no fix is known.
  QString fix;
  /// Whether the op can run anyway, as with MLIR's -1 for an extent that follows from the others.
  bool isExecutable = false;
};

/// Returns the rules that `op` breaks; it need not verify. Control flow and unknown ops break none.
QList<Violation> violationsOf(const Op& op);

/// The specification's names for an argument and, if it has a fixed rank, for its dimensions.
struct ArgumentNames {
  QString name;
  QStringList dimensions;
  bool isShape = false;
};

/// Returns the names of each operand and result, or none if the op does not fit a known signature.
QList<ArgumentNames> namesOf(const Op& op);

} // namespace passlens::spec
