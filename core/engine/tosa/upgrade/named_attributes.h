#pragma once

#include <mlir/IR/OpImplementation.h>

namespace passlens {

/// This attribute marks a stand-in op that was written in the syntax of a release after MLIR 22.
inline constexpr const char* newerSyntaxMark = "passlens.newer_syntax";

/// Parses what releases after MLIR 22 print after a TOSA op's operands, such as `axis(1)`, into
/// MLIR 22's attributes. If there is any, the op gets `newerSyntaxMark`, even on failure.
mlir::ParseResult parseNamedAttributes(mlir::OpAsmParser& parser, mlir::OperationState& op);

} // namespace passlens
