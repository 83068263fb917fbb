#include "core/recorder/conversion_state.h"

#include <llvm/Config/llvm-config.h>

#include <string_view>
#include <typeinfo>

// MLIR's headers only declare this class. These are the two methods that are read, with their types
// in MLIR 22. They are weak, so their addresses are null in a build that does not export them.
struct mlir::detail::ConversionPatternRewriterImpl {
  [[gnu::weak]] bool wasOpReplaced(Operation* op) const;
  [[gnu::weak]] SmallVector<Value, 1> lookupOrDefault(Value from, TypeRange desiredTypes,
                                                      bool skipPureTypeConversions) const;
};

// A return type is no part of a symbol, so the linker cannot check it.
static_assert(LLVM_VERSION_MAJOR == 22, "check the return types in DialectConversion.cpp");

namespace passlens {

bool ConversionState::isReadable() {
  return &Records::wasOpReplaced != nullptr && &Records::lookupOrDefault != nullptr;
}

std::optional<ConversionState> ConversionState::of(const mlir::OpBuilder& builder) {
  const mlir::OpBuilder::Listener* listener = builder.getListener();
  if (!listener || !isReadable() ||
      typeid(*listener).name() != std::string_view("N4mlir6detail29ConversionPatternRewriterImplE"))
    return std::nullopt;
  const void* wholeObject = dynamic_cast<const void*>(listener);
  return ConversionState(static_cast<const Records*>(wholeObject));
}

bool ConversionState::hasReplaced(mlir::Operation* op) const {
  return records_->wasOpReplaced(op);
}

llvm::SmallVector<mlir::Value> ConversionState::replacementOf(mlir::Value value) const {
  return records_->lookupOrDefault(value, {}, /*skipPureTypeConversions=*/true);
}

} // namespace passlens
