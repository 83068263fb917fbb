#pragma once

#include <mlir/IR/Attributes.h>

#include <QString>

// These functions know the names of TOSA's ops and attributes, in MLIR 22 and in other releases. An
// op's name is passed with its dialect prefix.

namespace passlens {

/// Returns whether the op is in a list such as "add sub vector.splat", which omits "tosa.".
bool isAmong(llvm::StringRef op, llvm::StringRef list);

bool isOpOfMlir22(llvm::StringRef op);
/// Whether a release after MLIR 22 is known to have the op.
bool isNewerOp(llvm::StringRef op);
/// Says why an op that MLIR 22 lacks cannot be read. The text follows the op's name in a message.
QString describeMissingOp(llvm::StringRef op);

/// Whether MLIR 22 defines the attribute for this op.
bool isInherent(llvm::StringRef op, llvm::StringRef attribute);
/// Whether only releases before or after MLIR 22 define the attribute for this op.
bool isOfOtherRelease(llvm::StringRef op, llvm::StringRef attribute);
/// Whether an attribute is TOSA's, though MLIR 22 ignores it on this op. Any other that MLIR 22
/// ignores is the user's annotation.
bool isStray(llvm::StringRef op, mlir::NamedAttribute attribute);
/// Says why a stray attribute stops the load. The text follows the op's name in a message.
QString describeStrayAttribute(llvm::StringRef attribute);

} // namespace passlens
