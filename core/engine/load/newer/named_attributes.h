#pragma once

#include <mlir/IR/OpImplementation.h>

namespace passlens {

/// On a stand-in's op that was written in the syntax of a release after MLIR 22.
inline constexpr const char* newerSyntaxMark = "passlens.newer_syntax";

/// Reads what such releases print after a TOSA op's operands, such as `axis(1) nan_mode<IGNORE>`,
/// as the attributes of MLIR 22. If there is any, the op gets the mark, even on failure.
mlir::ParseResult parseNamedAttributes(mlir::OpAsmParser& parser, mlir::OperationState& op);

} // namespace passlens
