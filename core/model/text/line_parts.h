#pragma once

#include "core/model/text/tokens.h"

namespace passlens {

/// The parts of an op's text that a reader may want to hide.
enum class LinePart { Types, Attributes, Locations };

struct PartOfLine {
  LinePart part;
  /// The text points into the line, and includes the space before it.
  std::string_view text;
};

/// Finds the parts in the tokens of one line. The definition of an alias has none.
std::vector<PartOfLine> partsIn(const std::vector<Token>& tokens);

} // namespace passlens
