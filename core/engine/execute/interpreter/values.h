#pragma once

#include "core/model/execution/execution.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <memory>

namespace passlens::interpreter {

using Indices = llvm::SmallVector<int64_t, 4>;
using IndexRef = llvm::ArrayRef<int64_t>;

/// One number, as the low bits of its type's encoding. The bits of an undefined one number the op
/// that it comes from, or are 0.
struct Scalar {
  uint64_t bits = 0;
  Definedness state = Definedness::Defined;
  /// How far a legal execution may be from this number, if the machine tracks that. Any bound
  /// above 0 leaves the sign of a zero open, and an infinite one is not known.
  float bound = 0;

  static Scalar ofInteger(const ElementType& type, uint64_t number);
  /// Rounds the number to the nearest of the type.
  static Scalar ofReal(const ElementType& type, double number);

  bool isDefined() const { return state == Definedness::Defined; }
  int64_t asSigned(const ElementType& type) const;
  double asReal(const ElementType& type) const;
  /// Rounds the bound up.
  Scalar within(double distance) const;
};

inline constexpr Scalar poison{0, Definedness::Poison};
inline constexpr Scalar unwritten{0, Definedness::Unwritten};

struct Storage {
  enum class Kind { Value, Heap, Freed, Constant };

  std::vector<Scalar> cells;
  Kind kind = Kind::Value;
  /// These are set once the storage has an address. Raw memory has no cells until its first access
  /// tells their size.
  uint64_t address = 0;
  int64_t rawBytes = 0;
  int cellBytes = 0;
};

/// A number, or a strided view of a storage: a vector, a tensor, a memref, or the numbers of an
/// LLVM struct or array in a row. Only the storage of a memref is written to once it has been made.
struct Value {
  Scalar scalar;
  std::shared_ptr<Storage> storage;
  int64_t offset = 0;
  Indices sizes;
  Indices strides;

  /// `bounds` may be empty.
  static Value of(const Tensor& tensor, const Reals& bounds = {});

  int64_t count() const;
  bool contains(IndexRef position) const;
  int64_t offsetOf(IndexRef position) const;
  /// The position is not checked. A number gives itself at any position.
  Scalar at(IndexRef position) const {
    return storage ? storage->cells[offsetOf(position)] : scalar;
  }
  Scalar& cell(IndexRef position) const { return storage->cells[offsetOf(position)]; }
};

using Values = llvm::SmallVector<Value, 4>;

Indices rowMajorStrides(IndexRef sizes);
/// Visits each position of a shape in row-major order.
void forEachPosition(IndexRef sizes, llvm::function_ref<void(IndexRef)> visit);
/// Formats a position as "[0, 2]".
QString textOf(IndexRef position);

} // namespace passlens::interpreter
