#pragma once

// A pointer is a plain number. Each storage has its own range of addresses, far from the others, so
// an access out of bounds never lands in a neighbour. All cells of a storage have one size.

#include "core/engine/execute/interpreter/machine.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace passlens::interpreter {

Scalar addressOf(Machine& machine, const std::shared_ptr<Storage>& storage, int cellBytes);
Scalar allocateRaw(Machine& machine, int64_t bytes, Storage::Kind kind);
/// Returns a row of `count` cells at an address. An access to them is checked like any other.
Value cellsAt(Machine& machine, Scalar address, int cellBytes, int64_t count = 1);
/// Frees a storage of the heap.
void release(Machine& machine, Storage& storage);
std::shared_ptr<Storage> storageAt(Machine& machine, Scalar address);

/// Returns the size of an LLVM type, with its padding.
int64_t bytesOf(mlir::Type type);
int64_t offsetOfField(mlir::LLVM::LLVMStructType type, size_t field);
/// Counts the numbers and pointers in an LLVM type.
int64_t leafCountOf(mlir::Type type);
/// Makes a value of an LLVM type from its numbers, which are asked for in order.
Value valueOfLeaves(Machine& machine, mlir::Type type, llvm::function_ref<Scalar()> next);
std::vector<Scalar> leavesOf(const Value& value);

Value loadRaw(Machine& machine, Scalar address, mlir::Type type);
void storeRaw(Machine& machine, Scalar address, mlir::Type type, const Value& value);

/// Returns the memref that the fields of a descriptor stand for.
Value memrefOfDescriptor(Machine& machine, llvm::ArrayRef<Scalar> fields, int cellBytes);
/// The same for an unranked memref, which is a rank and the address of a descriptor.
Value memrefOfUnranked(Machine& machine, llvm::ArrayRef<Scalar> fields, int cellBytes);
/// Converts between a builtin type and what it is lowered to, in either direction.
Value castValue(Machine& machine, const Value& value, mlir::Type from, mlir::Type to);
/// Returns a global's address. The global is made when it is first used.
Scalar addressOfGlobal(Machine& machine, mlir::LLVM::GlobalOp global);

} // namespace passlens::interpreter
