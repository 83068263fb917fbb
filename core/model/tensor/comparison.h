#pragma once

#include "core/model/tensor/tensor.h"

#include <optional>

namespace passlens {

/// What the user allows. With either bound set, |observed - expected| may be up to
/// atol + rtol * |expected|, for integers too. With neither, docs/running.md has the rules.
struct Tolerance {
  std::optional<double> rtol;
  std::optional<double> atol;

  bool isDefault() const { return !rtol && !atol; }
  PASSLENS_FIELDS(Tolerance, rtol, atol)
};

/// What two tensors are held to. A tolerance of the user's replaces any basis.
struct Criterion {
  enum class Basis {
    /// Each element has its own bound, or else must be equal, in the sign of a zero too.
    Bounds,
    /// The first look at a program that is too large to judge op by op without a reason.
    Screen,
    /// Follows the least precise type. It decides only where no bound is known.
    Types
  };

  Basis basis = Basis::Types;
  Tolerance tolerance;
  /// The least precise float type that the program computes with.
  ElementType coarsestFloat = ElementType::ieee(64);

  /// Returns the share of an element's magnitude by which it may be off, if it has no bound.
  double relativeFor(const ElementType& type) const;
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
  /// `bounds` may be empty, and an infinite one is a bound that is not known. `jittered` is the
  /// expected tensor recomputed from inputs that were moved by a few ulps.
  Allowance(Tensor expected, const Criterion& criterion, Tensor bounds = {},
            std::optional<Tensor> jittered = {});

  const Tensor& expected() const { return expected_; }
  double allowedAt(qint64 index) const;
  /// Returns the error divided by its allowance: 0 for an equal element, over 1 for a wrong one.
  double excessAt(const Tensor& observed, qint64 index) const;
  Comparison compare(const Tensor& observed) const;

private:
  double boundAt(qint64 index) const;

  Tensor expected_;
  bool hasBounds_;
  Tensor bounds_;
  std::optional<Tensor> jittered_;
  double relative_ = 0;
  double absolute_ = 0;
  double usualJitter_ = 0;
};

} // namespace passlens
