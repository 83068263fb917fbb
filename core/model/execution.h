#pragma once

#include "core/model/diagnostic.h"
#include "core/model/tensor/inputs.h"

namespace passlens {

/// A step's IR on its way to the engine that executes it.
struct Program {
  /// Each op's location holds its id and its place in the user's file.
  QByteArray bytecode;
  Signature signature;
  PASSLENS_FIELDS(Program, bytecode, signature)
};

/// Which values to keep, besides the function's results.
struct Probes {
  /// The operands and results of these.
  QList<OpId> ops;
  /// What each op directly in a function gives, or writes to a buffer.
  bool sweeps = false;
  PASSLENS_FIELDS(Probes, ops, sweeps)
};

/// A value that an execution kept. A number in a loop is all that it was, in order; a tensor in a
/// loop is the last that it was.
struct KeptValue {
  /// "Result 0", "tosa.add: operand 1".
  QString name;
  /// The op that gave it, or that was probed.
  Subject subject;
  QString opName;
  /// The ops that gave that op's operands.
  QList<OpId> feeders;
  Tensor tensor;
  PASSLENS_FIELDS(KeptValue, name, subject, opName, feeders, tensor)
};

struct Execution {
  /// If it is set, there are no outputs to trust.
  std::optional<Error> failure;
  /// The op that failed, if one is to blame.
  Subject culprit;
  /// The results, and then the arguments that are buffers.
  QList<KeptValue> outputs;
  /// In the order in which they were first made.
  QList<KeptValue> probed;
  /// What the function was given, unless that is large.
  QList<Tensor> arguments;
  ElementType coarsestFloat = ElementType::ieee(64);
  QString printed;
  /// What the user should know: that elided weights were made up, say.
  QStringList notes;
  double milliseconds = 0;
  PASSLENS_FIELDS(Execution, failure, culprit, outputs, probed, arguments, coarsestFloat, printed,
                  notes, milliseconds)
};

} // namespace passlens
