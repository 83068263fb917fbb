#include "core/recorder/conversion_state.h"

#include <llvm/Config/llvm-config.h>

// MLIR's headers only declare this class. These are the two methods that are read, with their types
// in MLIR 22. They are weak, so their addresses are null in a build that does not export them.
struct mlir::detail::ConversionPatternRewriterImpl {
  [[gnu::weak]] bool wasOpReplaced(Operation* op) const;
  [[gnu::weak]] SmallVector<Value, 1> lookupOrDefault(Value from, TypeRange desiredTypes,
                                                      bool skipPureTypeConversions) const;
};

namespace passlens {

/// The virtual table of that class tells its objects from other listeners, without RTTI.
[[gnu::weak]] extern const void* const
    conversionVtable __asm__("_ZTVN4mlir6detail29ConversionPatternRewriterImplE");

bool ConversionState::isReadable() {
  // A return type is no part of a symbol, so the linker cannot check it for another release.
  return LLVM_VERSION_MAJOR == 22 && &conversionVtable != nullptr &&
         &Records::wasOpReplaced != nullptr && &Records::lookupOrDefault != nullptr;
}

std::optional<ConversionState> ConversionState::of(const mlir::OpBuilder& builder) {
  // An object points past the two words that start its table.
  const void* listener = builder.getListener();
  if (!listener || !isReadable() ||
      *static_cast<const uintptr_t*>(listener) !=
          reinterpret_cast<uintptr_t>(&conversionVtable) + (2 * sizeof(void*)))
    return std::nullopt;
  return ConversionState(static_cast<const Records*>(listener));
}

bool ConversionState::hasReplaced(mlir::Operation* op) const {
  return records_->wasOpReplaced(op);
}

llvm::SmallVector<mlir::Value> ConversionState::replacementOf(mlir::Value value) const {
  return records_->lookupOrDefault(value, {}, /*skipPureTypeConversions=*/true);
}

} // namespace passlens
