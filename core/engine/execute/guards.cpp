#include "core/engine/execute/guards.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/IR/Matchers.h>

namespace passlens {
namespace {

namespace arith = mlir::arith;

void guardDivisor(mlir::Operation* op, Glue& glue) {
  const mlir::Value divisor = op->getOperand(1);
  if (!divisor.getType().isIntOrIndex() || mlir::matchPattern(divisor, mlir::m_NonZero()))
    return;
  glue.moveBefore(op);
  const mlir::Value zero = arith::ConstantOp::create(glue, glue.getZeroAttr(divisor.getType()));
  glue.failIf(arith::CmpIOp::create(glue, arith::CmpIPredicate::eq, divisor, zero), op,
              [](const Runtime::Words&) { return "is unpredictable: division by zero"; }, {});
}

template <class Dim>
void guardIndices(mlir::Operation* op, mlir::Value shaped, mlir::ValueRange indices, Glue& glue) {
  for (const auto [axis, index] : llvm::enumerate(indices)) {
    // A memref's indices are not checked if they come from loops or affine ops. Those are the most
    // common indices, and checking them would cost the most.
    mlir::Operation* definer = index.getDefiningOp();
    const bool isOfLoop =
        definer ? definer->getName().getDialectNamespace() == "affine" ||
                      definer->getName().getStringRef() == "linalg.index"
                : !mlir::isa<mlir::FunctionOpInterface>(index.getParentBlock()->getParentOp()) ||
                      !index.getParentBlock()->isEntryBlock();
    if (isOfLoop && mlir::isa<mlir::MemRefType>(shaped.getType()))
      continue;
    glue.moveBefore(op);
    const mlir::Value extent = glue.createOrFold<Dim>(shaped, static_cast<int64_t>(axis));
    glue.failIf(arith::CmpIOp::create(glue, arith::CmpIPredicate::uge, index, extent), op,
                [](const Runtime::Words& words) {
                  return QString("is unpredictable: the index %1 is out of range, which is 0 to %2")
                      .arg(words[0])
                      .arg(words[1] - 1);
                },
                {index, extent});
  }
}

} // namespace

void addGuards(mlir::ModuleOp module, Glue& glue) {
  module.walk([&](mlir::Operation* op) {
    if (mlir::isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
                  arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp, mlir::LLVM::SDivOp,
                  mlir::LLVM::UDivOp, mlir::LLVM::SRemOp, mlir::LLVM::URemOp>(op))
      guardDivisor(op, glue);
    else if (auto extract = mlir::dyn_cast<mlir::tensor::ExtractOp>(op))
      guardIndices<mlir::tensor::DimOp>(op, extract.getTensor(), extract.getIndices(), glue);
    else if (auto insert = mlir::dyn_cast<mlir::tensor::InsertOp>(op))
      guardIndices<mlir::tensor::DimOp>(op, insert.getDest(), insert.getIndices(), glue);
    else if (auto load = mlir::dyn_cast<mlir::memref::LoadOp>(op))
      guardIndices<mlir::memref::DimOp>(op, load.getMemRef(), load.getIndices(), glue);
    else if (auto store = mlir::dyn_cast<mlir::memref::StoreOp>(op))
      guardIndices<mlir::memref::DimOp>(op, store.getMemRef(), store.getIndices(), glue);
  });
}

} // namespace passlens
