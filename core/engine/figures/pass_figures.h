#pragma once

#include "core/model/ir/figure.h"
#include "core/model/pipeline/pipeline.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/Operation.h>

namespace passlens {

/// The pass that is meant to rewrite an op, and whether it did.
struct Treatment {
  PassSpec pass;
  StepIndex step;
  bool isRewritten = false;
};

using OpList = llvm::SetVector<mlir::Operation*>;

/// How to draw what one pass does to an op.
struct PassFigures {
  const char* pass;
  const char* stage;
  /// Adds the ops that the pass might rewrite, in or beside a selected op.
  void (*gather)(mlir::Operation*, OpList&);
  /// Draws an op that verifies, taken from the step before `Treatment::step`.
  Figure (*draw)(mlir::Operation*, const Treatment&);
};

/// Draws the loops of a linalg.generic, or of a named op that stands for one.
Figure loweringFigureOf(mlir::Operation* op, mlir::AsmState& names);

/// A figure shows this text when the op itself does not explain why it was left alone.
inline constexpr const char* unknownRefusal =
    "Its pattern was switched off, or refused it. Why not lists what the pass tried.";

} // namespace passlens
