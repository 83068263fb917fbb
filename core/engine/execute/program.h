#pragma once

#include "core/model/execution/execution.h"
#include "core/recorder/snapshots/step_store.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

/// Returns the first function of that name with a body, in nested modules too, or null.
mlir::FunctionOpInterface functionNamed(mlir::ModuleOp module, const QString& name);

/// Returns the names of the functions that have a body. The default entry, if any, comes first.
QStringList entriesOf(mlir::ModuleOp module, EntryKind kind = EntryKind::Any);

/// Packs a step for execution. An empty `entry` means main, or else the only public function.
/// The signature is that of the first step that MLIR can read.
/// `latestPass` is the last pass finished by this step, and `parse` parses a text-only snapshot.
Result<Program> programOf(const Snapshot& step, StepIndex latestPass, const QString& entry,
                          const StepStore& recording,
                          const std::function<Result<Snapshot>(const Snapshot&)>& parse);

/// Writes a clone of a step as a program's bytecode. This replaces the clone's locations.
Result<QByteArray> bytecodeWithSubjects(mlir::ModuleOp clone, const Lineage& lineage);

/// Whether an op belongs to a transform script, which is no part of the program.
bool isTransformOp(mlir::Operation* op);

/// Decodes the op id and source position that `programOf` stored in an op's location.
Subject subjectIn(mlir::Location location);

/// This attribute holds the type that an entry in the LLVM dialect had before it was lowered.
inline constexpr const char* builtinTypeAttribute = "passlens.type";

} // namespace passlens
