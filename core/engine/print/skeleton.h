#pragma once

#include "core/engine/print/constant_texts.h"
#include "core/engine/print/repeats.h"

#include <llvm/ADT/StringMap.h>

#include <QByteArray>

namespace passlens {

/// The printout of a copy of a module that has only the first op of each form. Its values have
/// names of their own, and a mark stands at the end of each run of formed ops.
struct Skeleton {
  /// Lines count from 1, and `end` is the first that does not belong.
  struct Span {
    int first = 0;
    int end = 0;
  };
  /// What stands for a part of `Repeats`.
  struct Piece {
    Span span;
    /// Of its op and those that it holds, as in `Printout`.
    std::vector<int> lines;
  };

  QByteArray text;
  /// By form.
  std::vector<Piece> forms;
  /// With their marks.
  std::vector<Span> runs;
  /// Of the ops in no form, as in `Printout`.
  std::vector<int> otherLines;
  /// The module's value for each name in the text.
  llvm::StringMap<mlir::Value> values;
};

/// Nothing if the printer has miscounted its lines, as it does when an attribute spans several.
std::optional<Skeleton> skeletonOf(const Repeats& repeats, mlir::OpPrintingFlags flags,
                                   ConstantTexts& constants);

} // namespace passlens
