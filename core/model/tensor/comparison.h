#pragma once

#include "core/model/tensor/tensor.h"

#include <optional>

namespace passlens {

/// With neither bound set, the default of docs/running.md applies. With either, |observed -
/// expected| may be up to atol + rtol * |expected|, for integers too.
struct Tolerance {
  std::optional<double> rtol;
  std::optional<double> atol;
  /// The least precise float type that the program computes with.
  ElementType coarsestFloat = ElementType::ieee(64);

  bool isDefault() const { return !rtol && !atol; }
};

struct Comparison {
  /// If the shapes differ, no other field is set.
  bool isSameShape = true;
  qint64 wrongCount = 0;
  /// The index of the element that is furthest off for its allowance, or -1 if all are equal.
  qint64 worst = -1;

  bool agrees() const { return isSameShape && wrongCount == 0; }
};

/// How far each element of a tensor may be off.
class Allowance {
public:
  /// `jittered` is the expected tensor recomputed from inputs that were moved by a few ulps.
  Allowance(Tensor expected, const Tolerance& tolerance, std::optional<Tensor> jittered = {});

  /// Returns the error divided by its allowance: 0 for an equal element, over 1 for a wrong one.
  double excessAt(const Tensor& observed, qint64 index) const;
  Comparison compare(const Tensor& observed) const;

private:
  Tensor expected_;
  std::optional<Tensor> jittered_;
  double relative_ = 0;
  double absolute_ = 0;
  double usualJitter_ = 0;
};

} // namespace passlens
