// A dialect `demo` with one op, `%y = demo.twice %x : type`, and a pass that lowers it.
// The pass has planted faults too, each for one op of arith. Other passes do what no pass of
// MLIR's is sure to do.

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/OpImplementation.h>
#include <mlir/IR/Remarks.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/DialectPlugin.h>
#include <mlir/Tools/Plugins/PassPlugin.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <fstream>
#include <unistd.h>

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
    if ((*this)->hasAttr("unprintable"))
      std::abort();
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

struct WrongSubtraction : mlir::OpRewritePattern<mlir::arith::SubFOp> {
  using OpRewritePattern::OpRewritePattern;

  mlir::LogicalResult matchAndRewrite(mlir::arith::SubFOp op,
                                      mlir::PatternRewriter& rewriter) const override {
    rewriter.replaceOpWithNewOp<mlir::arith::AddFOp>(op, op.getLhs(), op.getRhs());
    return mlir::success();
  }
};

struct CrashingDivision : mlir::OpRewritePattern<mlir::arith::DivFOp> {
  using OpRewritePattern::OpRewritePattern;

  mlir::LogicalResult matchAndRewrite(mlir::arith::DivFOp /*op*/,
                                      mlir::PatternRewriter& /*rewriter*/) const override {
    std::abort();
  }
};

struct StuckRemainder : mlir::OpRewritePattern<mlir::arith::RemFOp> {
  using OpRewritePattern::OpRewritePattern;

  mlir::LogicalResult matchAndRewrite(mlir::arith::RemFOp /*op*/,
                                      mlir::PatternRewriter& /*rewriter*/) const override {
    while (true)
      pause();
  }
};

struct EndlessSwap : mlir::OpRewritePattern<mlir::arith::MaximumFOp> {
  using OpRewritePattern::OpRewritePattern;

  mlir::LogicalResult matchAndRewrite(mlir::arith::MaximumFOp op,
                                      mlir::PatternRewriter& rewriter) const override {
    rewriter.modifyOpInPlace(op, [&] { op->setOperands({op.getRhs(), op.getLhs()}); });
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
    patterns.add<TwiceToSum, WrongSubtraction, CrashingDivision, StuckRemainder, EndlessSwap>(
        &getContext());
    (void)mlir::applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};

/// Writes the kind of each location, and of each of its parts, into the IR.
struct NoteLocations : mlir::PassWrapper<NoteLocations, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NoteLocations)

  llvm::StringRef getArgument() const override { return "note-locations"; }
  void runOnOperation() override {
    getOperation()->walk([&](mlir::Operation* op) {
      std::string kinds;
      const auto note = [&](mlir::Location location) {
        location->walk([&](mlir::Location part) {
          kinds += part->getAbstractAttribute().getName().str() + ' ';
          return mlir::WalkResult::advance();
        });
      };
      note(op->getLoc());
      for (mlir::Region& region : op->getRegions())
        for (mlir::Block& block : region)
          for (const mlir::BlockArgument argument : block.getArguments())
            note(argument.getLoc());
      op->setAttr("demo.kinds", mlir::StringAttr::get(&getContext(), kinds));
    });
  }
};

/// Makes an optimization remark on each product.
struct RemarkOnProducts : mlir::PassWrapper<RemarkOnProducts, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RemarkOnProducts)

  llvm::StringRef getArgument() const override { return "remark-on-products"; }
  void runOnOperation() override {
    getOperation()->walk([](mlir::arith::MulIOp op) {
      mlir::remark::missed(op.getLoc(), mlir::remark::RemarkOpts::name("Shift").category("demo"))
          << "no power of two";
    });
  }
};

/// Sets each integer constant to the number in a file, by a pattern.
struct ReadNumber : mlir::PassWrapper<ReadNumber, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReadNumber)

  struct SetNumber : mlir::OpRewritePattern<mlir::arith::ConstantIntOp> {
    SetNumber(mlir::MLIRContext* owner, int wanted) : OpRewritePattern(owner), number(wanted) {}
    mlir::LogicalResult matchAndRewrite(mlir::arith::ConstantIntOp op,
                                        mlir::PatternRewriter& rewriter) const override {
      if (op.value() == number)
        return mlir::failure();
      rewriter.replaceOpWithNewOp<mlir::arith::ConstantIntOp>(op, op.getType(), number);
      return mlir::success();
    }
    int number;
  };

  ReadNumber() = default;
  ReadNumber(const ReadNumber& other) : PassWrapper(other) {}
  llvm::StringRef getArgument() const override { return "read-number"; }
  void runOnOperation() override {
    int number = 0;
    std::ifstream(file) >> number;
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add<SetNumber>(&getContext(), number);
    (void)mlir::applyPatternsGreedily(getOperation(), std::move(patterns));
  }

  Option<std::string> file{*this, "file"};
};

} // namespace

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "demo", "1",
          [](mlir::DialectRegistry* registry) { registry->insert<DemoDialect>(); }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "demo", "1", [] {
            mlir::PassRegistration<LowerDemo>();
            mlir::PassRegistration<NoteLocations>();
            mlir::PassRegistration<ReadNumber>();
            mlir::PassRegistration<RemarkOnProducts>();
          }};
}
