#include "core/engine/execute/globals.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>

namespace passlens {
namespace {

/// Returns null for a global that nobody outside can see change, or that holds no plain numbers.
mlir::MemRefType publicTypeOf(mlir::Operation* op) {
  if (auto global = mlir::dyn_cast<mlir::memref::GlobalOp>(op))
    return global.isPublic() && !global.getConstant() && !global.isExternal() ? global.getType()
                                                                              : nullptr;
  auto global = mlir::dyn_cast<mlir::LLVM::GlobalOp>(op);
  if (!global || global.getConstant() || global.getLinkage() != mlir::LLVM::Linkage::External ||
      !global.getValueOrNull())
    return nullptr;
  llvm::SmallVector<int64_t> shape;
  mlir::Type element = global.getType();
  for (; const auto array = mlir::dyn_cast<mlir::LLVM::LLVMArrayType>(element);
       element = array.getElementType())
    shape.push_back(static_cast<int64_t>(array.getNumElements()));
  return element.isIntOrFloat() ? mlir::MemRefType::get(shape, element) : nullptr;
}

} // namespace

std::vector<PublicGlobal> publicGlobalsOf(mlir::Operation* module) {
  std::vector<PublicGlobal> globals;
  for (mlir::Operation& op : module->getRegion(0).getOps())
    if (const mlir::MemRefType type = publicTypeOf(&op);
        type && elementTypeOf(type) && type.getLayout().isIdentity())
      globals.push_back({&op, '@' + toQString(mlir::SymbolTable::getSymbolName(&op)), type});
  return globals;
}

} // namespace passlens
