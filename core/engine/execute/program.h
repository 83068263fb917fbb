#pragma once

#include "core/engine/record/recording.h"
#include "core/model/execution.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

/// The first of that name that has a body, in nested modules too. Null if there is none.
mlir::FunctionOpInterface functionNamed(mlir::ModuleOp module, const QString& name);

/// The functions that have a body, with the one that is executed by default first, if there is one.
QStringList entriesOf(mlir::ModuleOp module);

/// `entry` may be empty for the default: main, or else the only public function. `latestPass` is
/// the last that is over by this step, and `parse` reads a snapshot that is only text.
Result<Program> programOf(const Snapshot& step, StepIndex latestPass, const QString& entry,
                          const Recording& recording,
                          const std::function<Result<Snapshot>(const Snapshot&)>& parse);

/// Reads the location of an op of a program.
Subject subjectIn(mlir::Location location);

/// On a program's entry in the LLVM dialect: its type in the last step in which it had memrefs.
inline constexpr const char* builtinTypeAttribute = "passlens.type";

} // namespace passlens
