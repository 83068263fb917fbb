#pragma once

#include "core/model/result.h"
#include "core/model/tensor/tensor.h"

#include <QStringList>

#include <optional>

namespace passlens {

struct Parameter {
  /// What the program does with it, which made-up values must allow for.
  enum class Use { Any, Index, DistinctIndex, PowerBase };

  ElementType type;
  /// Negative where it is dynamic. Nothing for an unranked tensor.
  std::optional<Shape> shape;
  /// The shape of a made-up value.
  Shape likelyShape;
  Use use = Use::Any;
  /// An index is below it.
  qint64 bound = 0;
  /// The function may write to it, so it is an output too.
  bool isBuffer = false;
  PASSLENS_FIELDS(Parameter, type, shape, likelyShape, use, bound, isBuffer)
};

/// The function to execute, as the user's file has it.
struct Signature {
  QString entry;
  QList<Parameter> parameters;
  QList<ElementType> results;
  /// Of all the floats that it computes with, the one with the fewest digits, 8-bit ones aside.
  ElementType coarsestFloat = ElementType::ieee(64);
  PASSLENS_FIELDS(Signature, entry, parameters, results, coarsestFloat)
};

enum class InputPreset { Random, Zeros, Ones, Ramp, Edges };
/// As `--preset` takes them, in that order.
QStringList inputPresetNames();

struct GivenInput {
  QString path;
  Tensor tensor;
  PASSLENS_FIELDS(GivenInput, path, tensor)
};

struct InputChoice {
  /// If there are any, they are the inputs.
  QList<GivenInput> given;
  InputPreset preset = InputPreset::Random;
  quint64 seed = 0;
  /// Edge values come in rounds: first all of them in turn, then each filling whole tensors.
  int round = 0;
  /// Moves each float by a few units in its last place, to see how much the result cares.
  bool isJittered = false;

  int roundCount() const;
  /// "random inputs (seed 0)".
  QString description() const;
  PASSLENS_FIELDS(InputChoice, given, preset, seed, round, isJittered)
};

/// One for each parameter, or what is wrong with those that were given.
Result<QList<Tensor>> inputsFor(const Signature& signature, const InputChoice& choice);

/// Values for a constant whose own are elided, of a size that keeps a deep model's numbers in
/// range.
Tensor madeUpWeights(const ElementType& type, const Shape& shape, const QString& name,
                     quint64 seed);

} // namespace passlens
