#include "core/engine/math/math.h"
#include "core/model/math/accuracy.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/Math/Transforms/Passes.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>
#include <mlir/Dialect/X86Vector/X86VectorDialect.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace passlens {
namespace {

struct ApproximateMath : mlir::PassWrapper<ApproximateMath, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ApproximateMath)

  ApproximateMath() = default;
  ApproximateMath(const ApproximateMath& other) : PassWrapper(other) {}

  llvm::StringRef getArgument() const override { return "approximate-math"; }
  llvm::StringRef getDescription() const override {
    return "Replace math functions such as tanh and exp with polynomial approximations";
  }

  void getDependentDialects(mlir::DialectRegistry& registry) const override {
    registry
        .insert<mlir::arith::ArithDialect, mlir::math::MathDialect, mlir::vector::VectorDialect>();
    if (avx2)
      registry.insert<mlir::x86vector::X86VectorDialect>();
  }

  mlir::LogicalResult
  initializeOptions(llvm::StringRef options,
                    llvm::function_ref<mlir::LogicalResult(const llvm::Twine&)> refuse) override {
    if (mlir::failed(PassWrapper::initializeOptions(options, refuse)))
      return mlir::failure();
    for (const std::string& name : exact)
      if (!mathFunctionNamed(QString::fromStdString(name)))
        return refuse("'" + name + "' is no function that it approximates");
    return mlir::success();
  }

  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    mlir::populateMathPolynomialApproximationPatterns(patterns, {.enableAvx2 = avx2});
    std::erase_if(patterns.getNativePatterns(), [this](const auto& pattern) {
      return llvm::is_contained(exact, pattern->getRootKind()->stripDialect());
    });
    // Running out of iterations leaves valid IR, so it is no failure.
    (void)mlir::applyPatternsGreedily(getOperation(), std::move(patterns));
  }

  Option<bool> avx2{*this, "avx2", llvm::cl::init(false),
                    llvm::cl::desc("Approximate rsqrt too, with AVX2, on vectors of eight")};
  ListOption<std::string> exact{*this, "exact",
                                llvm::cl::desc("Functions to leave as they are, such as tanh,exp")};
};

} // namespace

std::unique_ptr<mlir::Pass> createApproximateMathPass() {
  return std::make_unique<ApproximateMath>();
}

} // namespace passlens
