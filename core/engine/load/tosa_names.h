#pragma once

#include <mlir/IR/Attributes.h>

#include <QString>

// The names of TOSA's ops and attributes, in MLIR 22 and in other releases. An op's name is given
// with its dialect.

namespace passlens {

/// Whether the op is in a list such as "add sub vector.splat", where TOSA's have no prefix.
bool isAmong(llvm::StringRef op, llvm::StringRef list);

bool isOpOfMlir22(llvm::StringRef op);
/// Whether a release after MLIR 22 is known to have the op.
bool isNewerOp(llvm::StringRef op);
/// Why an op that MLIR 22 lacks cannot be read. It follows the op's name in a message.
QString describeMissingOp(llvm::StringRef op);

/// Whether MLIR 22 defines the attribute for this op.
bool isInherent(llvm::StringRef op, llvm::StringRef attribute);
/// Whether only releases before or after MLIR 22 define it for this op.
bool isOfOtherRelease(llvm::StringRef op, llvm::StringRef attribute);
/// Whether an attribute is TOSA's, though MLIR 22 ignores it on this op. Any other that MLIR 22
/// ignores is the user's annotation.
bool isStray(llvm::StringRef op, mlir::NamedAttribute attribute);
/// Why such an attribute stops the file. It follows the op's name in a message.
QString describeStrayAttribute(llvm::StringRef attribute);

} // namespace passlens
