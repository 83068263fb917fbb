// A small compiler with a dialect of its own. `toy FILE` prints the lowered module. One of its
// patterns is wrong, and others crash or hang.

#include <llvm/Config/llvm-config.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/Passes.h>

#include <csignal>
#include <passlens/record.h>

namespace toy {

/// An op such as `toy.square %x : i32`.
template <class Self>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): MLIR makes ops by their constructors.
class UnaryOp : public mlir::Op<Self, mlir::OpTrait::OneOperand, mlir::OpTrait::OneResult> {
public:
  using mlir::Op<Self, mlir::OpTrait::OneOperand, mlir::OpTrait::OneResult>::Op;

  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
  static mlir::ParseResult parse(mlir::OpAsmParser& parser, mlir::OperationState& state) {
    mlir::OpAsmParser::UnresolvedOperand operand;
    return mlir::failure(parser.parseOperand(operand) || parser.parseColonTypeList(state.types) ||
                         parser.resolveOperand(operand, state.types[0], state.operands));
  }
  void print(mlir::OpAsmPrinter& printer) {
    printer << ' ' << this->getOperand() << " : " << this->getOperand().getType();
  }
};

struct SquareOp : UnaryOp<SquareOp> {
  using UnaryOp::UnaryOp;
  static llvm::StringRef getOperationName() { return "toy.square"; }
};

struct TwiceOp : UnaryOp<TwiceOp> {
  using UnaryOp::UnaryOp;
  static llvm::StringRef getOperationName() { return "toy.twice"; }
};

/// Lowering it raises the signal whose number is the width of its type.
struct RaiseOp : UnaryOp<RaiseOp> {
  using UnaryOp::UnaryOp;
  static llvm::StringRef getOperationName() { return "toy.raise"; }
};

struct ToyDialect : mlir::Dialect {
  explicit ToyDialect(mlir::MLIRContext* context)
      : Dialect(getDialectNamespace(), context, mlir::TypeID::get<ToyDialect>()) {
    addOperations<SquareOp, TwiceOp, RaiseOp>();
  }
  static llvm::StringRef getDialectNamespace() { return "toy"; }
};

struct SquareToMultiply : mlir::OpRewritePattern<SquareOp> {
  using OpRewritePattern::OpRewritePattern;
  mlir::LogicalResult matchAndRewrite(SquareOp op, mlir::PatternRewriter& rewriter) const override {
    if (!op.getOperand().getType().isInteger())
      return rewriter.notifyMatchFailure(op, "only integers are squared");
    rewriter.replaceOpWithNewOp<mlir::arith::MulIOp>(op, op.getOperand(), op.getOperand());
    return mlir::success();
  }
};

/// The planted fault: it should add.
struct TwiceToShift : mlir::OpRewritePattern<TwiceOp> {
  using OpRewritePattern::OpRewritePattern;
  mlir::LogicalResult matchAndRewrite(TwiceOp op, mlir::PatternRewriter& rewriter) const override {
    rewriter.replaceOpWithNewOp<mlir::arith::ShLIOp>(op, op.getOperand(), op.getOperand());
    return mlir::success();
  }
};

struct Raise : mlir::OpRewritePattern<RaiseOp> {
  using OpRewritePattern::OpRewritePattern;
  mlir::LogicalResult matchAndRewrite(RaiseOp op,
                                      mlir::PatternRewriter& /*rewriter*/) const override {
    return mlir::success(
        std::raise(static_cast<int>(op.getOperand().getType().getIntOrFloatBitWidth())) == 0);
  }
};

struct LowerToy : mlir::PassWrapper<LowerToy, mlir::OperationPass<mlir::func::FuncOp>> {
  llvm::StringRef getArgument() const override { return "lower-toy"; }
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add<SquareToMultiply, TwiceToShift, Raise>(&getContext());
#if LLVM_VERSION_MAJOR < 20
    (void)mlir::applyPatternsAndFoldGreedily(getOperation(), std::move(patterns));
#else
    (void)mlir::applyPatternsGreedily(getOperation(), std::move(patterns));
#endif
    getOperation().walk([](SquareOp op) { op.emitWarning("this square stays"); });
  }
};

/// Changes the module, and then runs a pipeline of its own.
struct Finish : mlir::PassWrapper<Finish, mlir::OperationPass<mlir::ModuleOp>> {
  llvm::StringRef getArgument() const override { return "finish"; }
  void runOnOperation() override {
    getOperation()->setAttr("toy.finished", mlir::UnitAttr::get(&getContext()));
    mlir::OpPassManager inner("builtin.module");
    inner.addPass(mlir::createSymbolDCEPass());
    if (mlir::failed(runPipeline(inner, getOperation())))
      signalPassFailure();
  }
};

} // namespace toy

int main(int argc, char** argv) {
  mlir::MLIRContext context;
  context.loadDialect<toy::ToyDialect, mlir::arith::ArithDialect, mlir::func::FuncDialect>();
  for (const char* file : llvm::ArrayRef(argv, argc).drop_front()) {
    const auto module = mlir::parseSourceFile<mlir::ModuleOp>(file, &context);
    mlir::PassManager passes(&context);
    passes.addNestedPass<mlir::func::FuncOp>(mlir::createCSEPass());
    passes.addNestedPass<mlir::func::FuncOp>(std::make_unique<toy::LowerToy>());
    passes.addNestedPass<mlir::func::FuncOp>(mlir::createCSEPass());
    passes.addPass(std::make_unique<toy::Finish>());
    passlens::record(passes);
    if (!module || mlir::failed(passes.run(*module)))
      return 1;
    module.get()->print(llvm::outs());
  }
}
