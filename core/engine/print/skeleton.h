#pragma once

#include "core/engine/print/constant_texts.h"
#include "core/engine/print/repeats.h"

#include <llvm/ADT/StringMap.h>

#include <QByteArray>

namespace passlens {

/// The printout of a copy of a module that has only the first part of each form. Its values, and
/// the blocks that it branches to, have names of their own.
struct Skeleton {
  /// Lines count from 1, and `end` is the first that does not belong.
  struct Span {
    int first = 0;
    int end = 0;
  };
  /// What stands for a form.
  struct Piece {
    Span span;
    /// Of its op and those that it holds, as in `Printout`.
    std::vector<int> lines;
  };

  QByteArray text;
  /// By form.
  std::vector<Piece> forms;
  /// Where each run of parts with forms belongs. These lines are the skeleton's own.
  std::vector<Span> runs;
  /// Of the ops in no form, as in `Printout`.
  std::vector<int> otherLines;
  /// The module's value or block for each name in the text.
  llvm::StringMap<mlir::Value> values;
  llvm::StringMap<mlir::Block*> successors;
};

/// Nothing if the printer has miscounted its lines, as it does when an attribute spans several.
std::optional<Skeleton> skeletonOf(const Repeats& repeats, mlir::OpPrintingFlags flags,
                                   ConstantTexts& constants);

} // namespace passlens
