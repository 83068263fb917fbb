#pragma once

#include "core/model/common/result.h"
#include "core/model/tensor/tensor.h"

#include <QStringList>

#include <optional>

namespace passlens {

struct Parameter {
  /// How the program uses the argument, which made-up values must allow for.
  enum class Use { Any, Index, DistinctIndex, PowerBase };

  ElementType type;
  /// A dynamic extent is negative. An unranked tensor has no shape.
  std::optional<Shape> shape;
  /// The shape of a made-up value.
  Shape likelyShape;
  Use use = Use::Any;
  /// An argument that is used as an index must be below this bound.
  qint64 bound = 0;
  /// The function may write to a buffer, so a buffer is an output too.
  bool isBuffer = false;
  PASSLENS_FIELDS(Parameter, type, shape, likelyShape, use, bound, isBuffer)
};

/// The function to execute, as the user's file has it.
struct Signature {
  QString entry;
  QList<Parameter> parameters;
  QList<ElementType> results;
  /// The least precise float type that the function computes with, not counting 8-bit ones.
  ElementType coarsestFloat = ElementType::ieee(64);
  /// Without floats, no difference can be due to rounding.
  bool hasFloats = false;
  PASSLENS_FIELDS(Signature, entry, parameters, results, coarsestFloat, hasFloats)
};

enum class InputPreset { Random, Zeros, Ones, Ramp, Edges };
/// Returns the names that `--preset` takes, in the order of `InputPreset`.
QStringList inputPresetNames();

enum class RandomRound { Plain, WideIntegers, SmallValues, ZeroIntegers };

struct GivenInput {
  QString path;
  Tensor tensor;
  PASSLENS_FIELDS(GivenInput, path, tensor)
};

struct InputChoice {
  /// If any inputs are given, they are used in place of the preset.
  QList<GivenInput> given;
  InputPreset preset = InputPreset::Random;
  quint64 seed = 0;
  /// Edge values come in rounds. Round 0 mixes them all, and each later one fills tensors with one.
  /// Random values have rounds of several kinds.
  int round = 0;
  /// Moves each float by a few ulps, to see how sensitive the result is.
  bool isJittered = false;

  int roundCount() const;
  RandomRound randomRound() const;
  /// Returns text such as "random inputs (seed 0)".
  QString description() const;
  PASSLENS_FIELDS(InputChoice, given, preset, seed, round, isJittered)
};

/// Returns a tensor for each parameter, or says what is wrong with the given inputs.
Result<QList<Tensor>> inputsFor(const Signature& signature, const InputChoice& choice);

/// Reads an array of NumPy's void type as the bits of `type`, if that is a float that NumPy lacks.
Tensor withRawBitsAs(Tensor tensor, const ElementType& type);

/// Makes up values for an elided constant, scaled to keep a deep model's numbers in range.
Tensor madeUpWeights(const ElementType& type, const Shape& shape, const QString& name,
                     quint64 seed);

} // namespace passlens
