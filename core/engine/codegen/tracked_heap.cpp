#include "core/engine/codegen/tracked_heap.h"

#include <llvm/ADT/DenseSet.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <span>

namespace passlens::tracked_heap {
namespace {

struct Ledger {
  /// Timed code may start threads.
  std::mutex mutex;
  llvm::DenseMap<void*, size_t> sizes;
  /// Counts the frees of blocks that were not in `sizes`, such as another thread's recent ones.
  llvm::DenseMap<void*, int> earlyFrees;
  llvm::DenseSet<void*> protectedBuffers;
  Usage usage;

  void enter(void* block, size_t size) {
    if (!block)
      return;
    sizes[block] = size;
    ++usage.allocations;
    usage.leftBytes += static_cast<qint64>(size);
    usage.peakBytes = std::max(usage.peakBytes, usage.leftBytes);
  }
} ledger;

/// The lock and the map take longer than `malloc` does, so a block that is soon freed skips them.
struct RecentBlocks {
  bool isOn = false;
  size_t count = 0;
  std::array<std::pair<void*, size_t>, 32> blocks{};

  void moveToLedger() {
    const std::scoped_lock lock(ledger.mutex);
    for (const auto& [block, size] : std::span(blocks).first(std::exchange(count, 0))) {
      const auto early = ledger.earlyFrees.find(block);
      if (early != ledger.earlyFrees.end() && early->second > 0)
        --early->second;
      else
        ledger.enter(block, size);
    }
  }
};
constinit thread_local RecentBlocks recent;

void* entered(void* block, size_t size) {
  if (!recent.isOn) {
    const std::scoped_lock lock(ledger.mutex);
    ledger.enter(block, size);
    return block;
  }
  if (recent.count == recent.blocks.size())
    recent.moveToLedger();
  recent.blocks[recent.count++] = {block, size};
  return block;
}

/// Returns false for a block that must not be freed.
bool strikeOut(void* block) {
  for (size_t index = recent.count; index-- > 0;) {
    if (recent.blocks[index].first == block) {
      recent.blocks[index] = recent.blocks[--recent.count];
      return true;
    }
  }
  const std::scoped_lock lock(ledger.mutex);
  if (ledger.protectedBuffers.contains(block))
    return false;
  if (const auto found = ledger.sizes.find(block); found != ledger.sizes.end()) {
    ledger.usage.leftBytes -= static_cast<qint64>(found->second);
    ledger.sizes.erase(found);
  } else {
    ++ledger.earlyFrees[block];
  }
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

void setCounting(bool isCounting) {
  recent.isOn = !isCounting;
}

Usage settle(bool frees) {
  recent.moveToLedger();
  const std::scoped_lock lock(ledger.mutex);
  for (const auto& [block, size] : ledger.sizes)
    if (frees)
      std::free(block);
  ledger.sizes.clear();
  ledger.earlyFrees.clear();
  return std::exchange(ledger.usage, {});
}

} // namespace passlens::tracked_heap
