// A dialect `demo` with one op, `%y = demo.twice %x : type`, and a pass that lowers it.

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/OpImplementation.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/DialectPlugin.h>
#include <mlir/Tools/Plugins/PassPlugin.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace {

struct TwiceOp : mlir::Op<TwiceOp, mlir::OpTrait::OneOperand, mlir::OpTrait::OneResult> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TwiceOp)
  using Op::Op;

  static llvm::StringRef getOperationName() { return "demo.twice"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
  static mlir::ParseResult parse(mlir::OpAsmParser& parser, mlir::OperationState& op) {
    mlir::OpAsmParser::UnresolvedOperand operand;
    return mlir::failure(parser.parseOperand(operand) || parser.parseColonTypeList(op.types) ||
                         parser.resolveOperand(operand, op.types[0], op.operands));
  }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): MLIR calls it by name.
  void print(mlir::OpAsmPrinter& printer) {
    printer << ' ' << getOperand() << " : " << getOperand().getType();
  }
};

struct DemoDialect : mlir::Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DemoDialect)

  explicit DemoDialect(mlir::MLIRContext* owner)
      : Dialect("demo", owner, mlir::TypeID::get<DemoDialect>()) {
    addOperations<TwiceOp>();
  }
  static llvm::StringRef getDialectNamespace() { return "demo"; }
};

struct TwiceToSum : mlir::OpRewritePattern<TwiceOp> {
  using OpRewritePattern::OpRewritePattern;

  mlir::LogicalResult matchAndRewrite(TwiceOp op, mlir::PatternRewriter& rewriter) const override {
    rewriter.replaceOpWithNewOp<mlir::arith::AddFOp>(op, op.getOperand(), op.getOperand());
    return mlir::success();
  }
};

struct LowerDemo : mlir::PassWrapper<LowerDemo, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerDemo)

  llvm::StringRef getArgument() const override { return "lower-demo"; }
  void getDependentDialects(mlir::DialectRegistry& registry) const override {
    registry.insert<mlir::arith::ArithDialect>();
  }
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add<TwiceToSum>(&getContext());
    (void)mlir::applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};

} // namespace

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "demo", "1",
          [](mlir::DialectRegistry* registry) { registry->insert<DemoDialect>(); }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "demo", "1", [] { mlir::PassRegistration<LowerDemo>(); }};
}
