#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/tensor/inputs.h"

namespace passlens {

/// A step's IR on its way to the engine that executes it.
struct Program {
  /// Each op's location holds its id and its place in the user's file.
  QByteArray bytecode;
  Signature signature;
  PASSLENS_FIELDS(Program, bytecode, signature)
};

/// Selects the values to capture, besides the function's results.
struct Probes {
  /// The operands and results of these ops are captured.
  QList<OpId> ops;
  /// Whether to capture what each op directly inside a function returns or writes to a buffer.
  bool sweeps = false;
  PASSLENS_FIELDS(Probes, ops, sweeps)
};

/// A value captured during an execution. In a loop, a scalar keeps the value of every iteration, in
/// order, and a tensor keeps only the last.
struct CapturedValue {
  /// The name is a label such as "Result 0" or "tosa.add: operand 1".
  QString name;
  /// The op that produced the value, or that was probed.
  Subject subject;
  QString opName;
  /// The ops that define the operands of `subject`.
  QList<OpId> feeders;
  Tensor tensor;
  PASSLENS_FIELDS(CapturedValue, name, subject, opName, feeders, tensor)
};

struct Execution {
  /// If the execution failed, its outputs cannot be trusted.
  std::optional<Error> failure;
  /// The op that failed, if one is to blame.
  Subject culprit;
  /// The function's results come first, and then its buffer arguments.
  QList<CapturedValue> outputs;
  /// Probed values are in the order in which they were first produced.
  QList<CapturedValue> probed;
  /// The function's inputs are kept here, unless they are large.
  QList<Tensor> arguments;
  ElementType coarsestFloat = ElementType::ieee(64);
  QString printed;
  /// Notes tell the user, for example, that elided weights were made up.
  QStringList notes;
  double milliseconds = 0;
  PASSLENS_FIELDS(Execution, failure, culprit, outputs, probed, arguments, coarsestFloat, printed,
                  notes, milliseconds)
};

} // namespace passlens
