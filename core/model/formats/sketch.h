#pragma once

#include "core/model/common/ids.h"

#include <string_view>
#include <vector>

namespace passlens {

/// The SSA structure of MLIR text in any dialect, inferred from its punctuation. The ints are
/// indices into the sketch's lists, and the string views point into the text.
struct Sketch {
  struct Value {
    std::string_view name;
    /// The type is empty if the text does not give it.
    std::string_view type;
  };
  struct Block {
    int owner = 0;
    /// Blocks with the same number are one region of their owner.
    int region = 0;
    std::vector<int> arguments;
  };
  struct Op {
    /// The name is as written, so it lacks the dialect where that is implied.
    std::string_view name;
    Position position;
    int lastLine = 0;
    /// The op's first line, starting at its name.
    std::string_view text;
    /// The first symbol that the op declares or refers to, without the @.
    std::string_view symbol;
    /// The block is -1 for a top-level op.
    int block = -1;
    std::vector<int> results;
    std::vector<int> operands;
    std::vector<int> successors;
    /// Ops hash alike if their own text differs only in the names of values, blocks and aliases.
    size_t hash = 0;
  };

  /// Ops are in the order of the text.
  std::vector<Op> ops;
  std::vector<Block> blocks;
  std::vector<Value> values;
};

/// Accepts any text. Regions that nest deeper than 256 count as text of the op around them.
Sketch sketchOf(std::string_view text);

/// Adds the implied dialect to an op's name, so that `return` becomes "func.return".
std::string fullOpName(std::string_view written);

} // namespace passlens
