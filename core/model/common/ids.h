#pragma once

// The recorder shares these values with the rest of Passlens, so this file must not include Qt.

#include "core/model/common/fields.h"
#include "core/model/common/op_id.h"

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

/// A place in a text. Lines and columns count from 1, columns in bytes. Line 0 means no place.
struct Position {
  int line = 0;
  int column = 0;

  explicit operator bool() const { return line > 0; }
  auto operator<=>(const Position&) const = default;
  PASSLENS_FIELDS(Position, line, column)
};

/// Where a message points: an op, and the place in the user's file that the op came from.
struct Subject {
  OpId op = OpId::None;
  Position source;
  PASSLENS_FIELDS(Subject, op, source)
};

} // namespace passlens
