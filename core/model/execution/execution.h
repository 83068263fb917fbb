#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/tensor/distribution.h"
#include "core/model/tensor/inputs.h"

namespace passlens {

/// A step's IR on its way to the engine that executes it.
struct Program {
  /// Each op's location holds its id and its place in the user's file.
  QByteArray bytecode;
  Signature signature;
  /// Estimates, from step 0, the work of interpreting the program once its loops are branches.
  double loweredWork = 0;
  PASSLENS_FIELDS(Program, bytecode, signature, loweredWork)
};

/// A value of a later step, which is derived from the results of these ops.
struct Guide {
  QList<OpId> ops;
  Tensor tensor;
  PASSLENS_FIELDS(Guide, ops, tensor)
};

/// Selects what to find out, besides the function's results.
struct Probes {
  /// The operands and results of these ops are captured.
  QList<OpId> ops;
  /// Whether to capture what each op directly inside a function returns or writes to a buffer.
  bool sweeps = false;
  /// Whether the interpreter works out how far each number may legally be off.
  bool tracksBounds = false;
  /// An op whose guide is within its bound goes on with the guide's numbers. So each op gets the
  /// operands that its replacement got, and errors do not add up through a whole network.
  QList<Guide> guides;
  PASSLENS_FIELDS(Probes, ops, sweeps, tracksBounds, guides)
};

/// An uncalled function is a public one that no other function of the file calls.
enum class EntryKind { Any, Public, Uncalled };

/// What executes a program. `Any` is the interpreter if it can, and else the JIT.
enum class Runner { Any, Interpreter, Jit };

enum class Definedness : char { Defined, Poison, Unwritten };

inline QString nameOf(Definedness state) {
  return state == Definedness::Poison      ? "poison"
         : state == Definedness::Unwritten ? "unwritten"
                                           : "defined";
}

/// A value captured during an execution. In a loop, a scalar keeps the value of every iteration, in
/// order, and a tensor keeps only the last.
struct CapturedValue {
  /// The name is a label such as "Result 0" or "tosa.add: operand 1".
  QString name;
  /// The op that was probed. For any other value, the op that left its first undefined element.
  Subject subject;
  QString opName;
  /// The ops that define the operands of `subject`.
  QList<OpId> feeders;
  Tensor tensor;
  /// Holds a Definedness for each element, or nothing if all are defined. Undefined ones are 0.
  QByteArray definedness;
  /// Holds how far each element may legally be off, or nothing if all are exact.
  Tensor bounds;
  /// A sweep sums up each value, even one whose elements are too many to keep.
  Distribution spread;

  /// Returns text such as "poison, from the arith.shli of line 3", for an undefined element.
  QString undefinedText(qint64 index) const {
    const bool isFirst =
        definedness.first(index).count(static_cast<char>(Definedness::Defined)) == index;
    return nameOf(definednessAt(index)) +
           (isFirst && subject.source
                ? QString(", from the %1 of line %2").arg(opName).arg(subject.source.line)
                : "");
  }
  bool hasElements() const { return tensor.count() == countOf(tensor.shape); }
  Definedness definednessAt(qint64 index) const {
    return definedness.isEmpty() ? Definedness::Defined
                                 : static_cast<Definedness>(definedness[index]);
  }
  PASSLENS_FIELDS(CapturedValue, name, subject, opName, feeders, tensor, definedness, bounds,
                  spread)
};

/// What the interpreter saw of one op in a sweep. Values are sums of hashes over all the op's runs,
/// so the order of the runs does not matter. The hash of a memref is 0.
struct OpTrace {
  enum class Kind { Constant, Pure, Reads, Writes, Nests };

  Subject subject;
  QString opName;
  Kind kind = Kind::Pure;
  OpId parent = OpId::None;
  /// Each operand's op, or None for an argument of a block.
  QList<OpId> feeders;
  qint64 runs = 0;
  QList<quint64> operands;
  QList<quint64> results;
  /// Whether a legal execution could give it other values.
  bool isInexact = false;
  PASSLENS_FIELDS(OpTrace, subject, opName, kind, parent, feeders, runs, operands, results,
                  isInexact)
};

struct Execution {
  /// If the execution failed, its outputs cannot be trusted.
  std::optional<Error> failure;
  /// Whether the failure is the program's own: it is undefined, traps or does not end.
  bool isUndefined = false;
  /// The op that failed, if one is to blame.
  Subject culprit;
  /// The function's results come first, and then its buffer arguments.
  QList<CapturedValue> outputs;
  /// The public globals that can be written, as the function leaves them.
  QList<CapturedValue> globals;
  /// The values and the strings that were printed through MLIR's runner libraries.
  QList<CapturedValue> printedValues;
  QString printedText;
  /// Probed values are in the order in which they were first produced.
  QList<CapturedValue> probed;
  /// Ops are in the order in which they first ended. Only the interpreter traces.
  QList<OpTrace> trace;
  /// The function's inputs are kept here, unless they are large.
  QList<Tensor> arguments;
  Signature signature;
  /// Says why the interpreter did not execute the program. It is empty if it did.
  QString jitReason;
  /// Whether that is because of the amount of work, which lowering only adds to.
  bool isHeavy = false;
  /// All that went to standard output and error.
  QString printed;
  /// Notes tell the user, for example, that elided weights were made up.
  QStringList notes;
  bool hasMadeUpWeights = false;
  double milliseconds = 0;

  bool isInterpreted() const { return jitReason.isEmpty(); }
  /// Returns every value that the function's caller can see.
  QList<CapturedValue> observables() const { return outputs + globals + printedValues; }
  PASSLENS_FIELDS(Execution, failure, isUndefined, culprit, outputs, globals, printedValues,
                  printedText, probed, trace, arguments, signature, jitReason, isHeavy, printed,
                  notes, hasMadeUpWeights, milliseconds)
};

} // namespace passlens
