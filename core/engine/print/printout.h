#pragma once

#include "core/engine/print/constant_texts.h"

#include <mlir/IR/AsmState.h>
#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// A module for reading: as it is exported, but with captions for its large constants.
struct Printout {
  QByteArray text;
  /// The first line of each op, parents before children. It is 0 for one that is not printed.
  std::vector<int> lines;
};

/// MLIR's names for the values of a module. Working them out is a sixth of printing it.
struct Naming {
  Naming(mlir::ModuleOp module, const mlir::OpPrintingFlags& flags)
      : state(module, forReading(flags), &places) {}

  /// Printing fills it.
  mlir::AsmState::LocationMap places;
  mlir::AsmState state;
};

Printout printoutOf(mlir::ModuleOp module, Naming& naming, ConstantTexts& constants);

} // namespace passlens
