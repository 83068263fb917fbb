#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/figure.h"
#include "core/model/pipeline.h"
#include "core/model/target.h"

namespace passlens {

/// The pass that is meant to rewrite an op, and what it did to it.
struct Treatment {
  PassSpec pass;
  StepIndex step;
  bool isRewritten = false;
};

/// Draws each rule of the specification that a TOSA op breaks, and says whether there is one.
bool addViolations(Figure& figure, mlir::Operation* op);
/// In IR that does not verify, it has only those.
Figure validationFigureOf(mlir::Operation* op, bool verifies, const TargetChoice& target,
                          const Lineage& lineage);

// Each takes an op that verifies, of the step before that of the treatment.

Figure decompositionFigureOf(mlir::Operation* transposedConvolution, const Treatment& treatment);
Figure padFoldingFigureOf(mlir::Operation* sliceOfPad, const Treatment& treatment);
/// Of a linalg.generic, or a named op that stands for one.
Figure loweringFigureOf(mlir::Operation* op, mlir::AsmState& names);
Figure approximationFigureOf(mlir::Operation* mathOp, const Treatment& treatment);

/// When the op's own form gives no reason.
inline constexpr const char* unknownRefusal =
    "Its pattern was switched off, or refused it. Why not lists what the pass tried.";

} // namespace passlens
