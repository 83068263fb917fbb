#include "core/engine/tosa/tosa.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/GPU/IR/GPUDialect.h>
#include <mlir/Dialect/Linalg/Transforms/Transforms.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace passlens {
namespace {

struct SwapSliceOfPad : mlir::PassWrapper<SwapSliceOfPad, mlir::OperationPass<mlir::func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SwapSliceOfPad)

  SwapSliceOfPad() = default;
  SwapSliceOfPad(const SwapSliceOfPad& other) : PassWrapper(other) {}

  llvm::StringRef getArgument() const override { return "swap-slice-of-pad"; }
  llvm::StringRef getDescription() const override {
    return "Turn a slice of a padded tensor into the padding of a smaller slice";
  }

  void getDependentDialects(mlir::DialectRegistry& registry) const override {
    registry.insert<mlir::affine::AffineDialect, mlir::bufferization::BufferizationDialect,
                    mlir::gpu::GPUDialect, mlir::linalg::LinalgDialect, mlir::memref::MemRefDialect,
                    mlir::scf::SCFDialect, mlir::vector::VectorDialect>();
  }

  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    // Swapping a rank-reducing slice makes another such slice. Unless a guard separates that from
    // the new pad, MLIR would swap the two again, for ever.
    llvm::DenseSet<mlir::Operation*> unswapped;
    getOperation().walk([&](mlir::tensor::ExtractSliceOp slice) { unswapped.insert(slice); });
    patterns.add<mlir::linalg::ExtractSliceOfPadTensorSwapPattern>(
        &getContext(), [&](mlir::tensor::ExtractSliceOp slice) -> std::optional<bool> {
          const bool dropsDimensions = slice.getType().getRank() < slice.getSourceType().getRank();
          if (!unswapped.erase(slice) && dropsDimensions)
            return std::nullopt;
          return guard.getValue();
        });
    // Running out of iterations leaves valid IR, so it is no failure.
    (void)mlir::applyPatternsGreedily(getOperation(), std::move(patterns));
  }

  Option<bool> guard{
      *this, "guard", llvm::cl::init(true),
      llvm::cl::desc("Check at run time for a slice that lies wholly in the padding")};
};

} // namespace

std::unique_ptr<mlir::Pass> createSwapSliceOfPadPass() {
  return std::make_unique<SwapSliceOfPad>();
}

} // namespace passlens
