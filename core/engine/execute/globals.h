#pragma once

#include <mlir/IR/BuiltinOps.h>

#include <QString>

namespace passlens {

/// A global that the program may write and its caller may read, in the memref or llvm dialect.
struct PublicGlobal {
  mlir::Operation* op;
  QString name;
  /// A lowered global has the type that it had before.
  mlir::MemRefType type;
};

std::vector<PublicGlobal> publicGlobalsOf(mlir::Operation* module);

} // namespace passlens
