#pragma once

#include "core/model/execution/execution.h"
#include "core/model/tensor/comparison.h"

namespace passlens {

/// How an execution differs from the reference. Mostly, that is the worst element of the first
/// value that differs.
struct Mismatch {
  /// The index among the outputs, if the value is one of them.
  std::optional<int> output;
  /// The name of the value, if a value differs.
  QString name;
  Tensor expected;
  Tensor observed;
  Comparison comparison;
  /// Describes a difference that is not one between two numbers, such as a trap.
  QString cause;
  std::optional<Allowance> allowance;

  /// Whether two numbers differ, and not a shape, a count or a trap.
  bool isOfNumbers() const { return cause.isEmpty() && comparison.isSameShape; }

  /// Returns text such as "element [0, 0] is -3.4028235e+38, not -inf (1 of 2 wrong)".
  QString description() const;
  /// Returns the description, after the value's name if it has one: "in result 0, it is 1, not 2".
  QString placedDescription(const QString& owner = {}) const;
  /// Returns text such as "is off by 0.1, where 0.004 is allowed", about the worst element.
  QString errorText() const;
};

/// Compares two values. The comparison of the result may agree.
Mismatch differenceOf(const CapturedValue& expected, const CapturedValue& observed,
                      const Criterion& criterion, const std::optional<Tensor>& jittered = {});

/// Finds the first way in which `observed` does not refine `expected`: an element that is undefined
/// there may be anything. `jittered` may have no values, and is then ignored.
std::optional<Mismatch> firstMismatch(const Execution& expected, const Execution& observed,
                                      const Criterion& criterion, const Execution& jittered = {});

/// Counts the finite, defined numbers of `expected` that `observed` is held to.
qint64 comparedCount(const Execution& expected, const Execution& observed);

} // namespace passlens
