#include "core/engine/codegen/tracked_heap.h"

#include <llvm/ADT/DenseSet.h>

#include <cstdlib>
#include <mutex>

namespace passlens::tracked_heap {
namespace {

struct Ledger {
  /// Timed code may start threads.
  std::mutex mutex;
  llvm::DenseMap<void*, size_t> sizes;
  llvm::DenseSet<void*> protectedBuffers;
  Usage usage;
} ledger;

void* entered(void* block, size_t size) {
  const std::scoped_lock lock(ledger.mutex);
  if (block) {
    ledger.sizes[block] = size;
    ++ledger.usage.allocations;
    ledger.usage.leftBytes += static_cast<qint64>(size);
    ledger.usage.peakBytes = std::max(ledger.usage.peakBytes, ledger.usage.leftBytes);
  }
  return block;
}

/// Returns false for a block that must not be freed.
bool strikeOut(void* block) {
  const std::scoped_lock lock(ledger.mutex);
  const auto found = ledger.sizes.find(block);
  if (found == ledger.sizes.end())
    return !ledger.protectedBuffers.contains(block);
  ledger.usage.leftBytes -= static_cast<qint64>(found->second);
  ledger.sizes.erase(found);
  return true;
}

} // namespace

void intercept(Symbols& symbols) {
  const auto bind = [&](std::initializer_list<const char*> names, auto* function) {
    for (const char* name : names)
      symbols[name] = reinterpret_cast<const void*>(function);
  };
  bind(
      {"malloc", "_mlir_memref_to_llvm_alloc"},
      +[](size_t size) { return entered(std::malloc(size), size); });
  bind(
      {"calloc"},
      +[](size_t count, size_t size) { return entered(std::calloc(count, size), count * size); });
  bind(
      {"aligned_alloc", "_mlir_memref_to_llvm_aligned_alloc"}, +[](size_t alignment, size_t size) {
        return entered(std::aligned_alloc(alignment, size), size);
      });
  bind(
      {"realloc"}, +[](void* block, size_t size) {
        strikeOut(block);
        return entered(std::realloc(block, size), size);
      });
  bind(
      {"free", "_mlir_memref_to_llvm_free"}, +[](void* block) {
        if (strikeOut(block))
          std::free(block);
      });
}

void protect(void* buffer) {
  const std::scoped_lock lock(ledger.mutex);
  ledger.protectedBuffers.insert(buffer);
}

Usage settle(bool frees) {
  const std::scoped_lock lock(ledger.mutex);
  for (const auto& [block, size] : ledger.sizes)
    if (frees)
      std::free(block);
  ledger.sizes.clear();
  return std::exchange(ledger.usage, {});
}

} // namespace passlens::tracked_heap
