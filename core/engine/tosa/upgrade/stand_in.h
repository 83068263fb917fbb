#pragma once

#include <mlir/IR/Attributes.h>
#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace passlens {

/// This attribute marks a stand-in op that was written in a syntax from before MLIR 22.
inline constexpr const char* oldSyntaxMark = "passlens.old_syntax";

/// Makes a stand-in context: it has the dialects of `model`, but TOSA is unregistered, so TOSA of
/// any release parses. For bytecode `func` is unregistered too, since its encoding has changed.
std::unique_ptr<mlir::MLIRContext> makeStandInContext(mlir::MLIRContext& model, bool isForBytecode);

/// Whether a stand-in context has met the syntax of a release after MLIR 22, even in a file that
/// then failed to parse.
bool hasMetNewerSyntax(mlir::MLIRContext& standIn);

/// Returns an enum such as `#tosa.rounding_mode<DOUBLE_ROUND>` for the attribute `rounding_mode`,
/// or null if the attribute of that name is no enum.
mlir::Attribute standInEnum(mlir::MLIRContext* context, llvm::StringRef attribute,
                            llvm::StringRef value);

} // namespace passlens
