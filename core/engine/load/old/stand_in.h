#pragma once

#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace passlens {

/// On a stand-in's op that was written in a syntax that MLIR no longer has.
inline constexpr const char* oldSyntaxMark = "passlens.old_syntax";

/// A context like `model`, in which TOSA of any age parses: its ops, types and attributes are all
/// unregistered there. For bytecode the same goes for `func`, whose encoding has changed too.
std::unique_ptr<mlir::MLIRContext> makeStandInContext(mlir::MLIRContext& model, bool isForBytecode);

/// Whether a stand-in context has met the syntax of a release after MLIR 22, even in a file that
/// then failed to parse.
bool hasMetNewerSyntax(mlir::MLIRContext& standIn);

/// `#tosa.rounding_mode<DOUBLE_ROUND>` for the attribute `rounding_mode`. Null if the attribute
/// of that name is no enum.
mlir::Attribute standInEnum(mlir::MLIRContext* context, llvm::StringRef attribute,
                            llvm::StringRef value);

} // namespace passlens
