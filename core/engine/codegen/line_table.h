#pragma once

#include "core/model/common/ids.h"

#include <mlir/IR/BuiltinOps.h>

#include <vector>

namespace passlens {

/// Follows ops through LLVM by debug locations, which do not change the code that LLVM makes.
///
/// A line stands for an op of the user's file, and a column for one op that came from it. When LLVM
/// merges two instructions it keeps a line that they share, so the user's op stays known.
class LineTable {
public:
  /// Replaces the locations and the debug information of a program in the LLVM dialect.
  void annotate(mlir::ModuleOp module);
  /// Returns an empty subject for a location that LLVM has dropped.
  Subject subjectAt(unsigned line, unsigned column) const;

private:
  std::vector<std::vector<Subject>> lines_;
};

} // namespace passlens
