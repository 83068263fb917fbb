#pragma once

#include "core/model/fields.h"

#include <compare>

namespace passlens {

/// Step 0 is the input, and step k the IR after the k-th pass.
struct StepIndex {
  int value = 0;

  StepIndex previous() const { return {value - 1}; }
  StepIndex next() const { return {value + 1}; }
  auto operator<=>(const StepIndex&) const = default;
  PASSLENS_FIELDS(StepIndex, value)
};

/// Names an op for as long as it lives, from step to step, within one run.
enum class OpId : int { None = -1 };

/// A place in a text. Both count from 1, columns in bytes; line 0 means that there is none.
struct Position {
  int line = 0;
  int column = 0;

  explicit operator bool() const { return line > 0; }
  auto operator<=>(const Position&) const = default;
  PASSLENS_FIELDS(Position, line, column)
};

} // namespace passlens
