// A pass that plants one fault, and says where in a remark. Its seed chooses the kind and the op.

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

#include <random>

namespace {

using Planting = std::function<void()>;

/// Each of these returns nothing for an op that cannot have its fault.
Planting swapOperands(mlir::Operation* op) {
  const bool matters = llvm::is_contained({"sub", "subi", "subf", "fsub", "divf", "fdiv", "cmpi",
                                           "cmpf", "icmp", "fcmp", "select", "shuffle"},
                                          op->getName().stripDialect());
  const unsigned count = op->getNumOperands();
  if (!matters || op->getNumRegions() > 0 ||
      op->getOperand(count - 1).getType() != op->getOperand(count - 2).getType())
    return {};
  return [=] {
    const mlir::Value last = op->getOperand(count - 1);
    op->setOperand(count - 1, op->getOperand(count - 2));
    op->setOperand(count - 2, last);
  };
}

Planting shortenLoop(mlir::Operation* op) {
  if (auto loop = mlir::dyn_cast<mlir::affine::AffineForOp>(op);
      loop && loop.hasConstantUpperBound())
    return [=]() mutable { loop.setConstantUpperBound(loop.getConstantUpperBound() - 1); };
  auto loop = mlir::dyn_cast<mlir::scf::ForOp>(op);
  if (!loop)
    return {};
  return [=]() mutable {
    mlir::ImplicitLocOpBuilder builder(loop.getLoc(), loop);
    const mlir::Value one = mlir::arith::ConstantOp::create(
        builder, builder.getOneAttr(loop.getUpperBound().getType()));
    loop.setUpperBound(mlir::arith::SubIOp::create(builder, loop.getUpperBound(), one));
  };
}

Planting flipSign(mlir::Operation* op) {
  std::string name = op->getName().getStringRef().str();
  const size_t place = std::min(name.find("add"), name.find("sub"));
  if (place == std::string::npos || name.size() > place + 4 || op->getNumOperands() != 2 ||
      op->getNumRegions() > 0)
    return {};
  name.replace(place, 3, name[place] == 'a' ? "sub" : "add");
  return [=] {
    mlir::OpBuilder builder(op);
    op->replaceAllUsesWith(builder.create(op->getLoc(), builder.getStringAttr(name),
                                          op->getOperands(), op->getResultTypes()));
    op->erase();
  };
}

llvm::APFloat changed(const llvm::APFloat& number) {
  return number.isZero() ? llvm::APFloat::getOne(number.getSemantics()) : number + number;
}

mlir::Attribute changed(mlir::Attribute value) {
  if (const auto integer = mlir::dyn_cast<mlir::IntegerAttr>(value))
    return mlir::IntegerAttr::get(integer.getType(), integer.getValue() + 1);
  if (const auto real = mlir::dyn_cast<mlir::FloatAttr>(value))
    return mlir::FloatAttr::get(real.getType(), changed(real.getValue()));
  if (const auto integers = mlir::dyn_cast<mlir::DenseIntElementsAttr>(value))
    return integers.mapValues(integers.getElementType(),
                              [](const llvm::APInt& number) { return number + 1; });
  const auto reals = mlir::cast<mlir::DenseFPElementsAttr>(value);
  return reals.mapValues(reals.getElementType(), [](const llvm::APFloat& number) {
    return changed(number).bitcastToAPInt();
  });
}

Planting changeConstant(mlir::Operation* op) {
  const char* name = op->hasAttr("values") ? "values" : "value";
  const mlir::Attribute value = op->getAttr(name);
  if (!op->hasTrait<mlir::OpTrait::ConstantLike>() || op->use_empty() ||
      op->getName().stripDialect() == "const_shape" ||
      !mlir::isa_and_present<mlir::IntegerAttr, mlir::FloatAttr, mlir::DenseIntElementsAttr,
                             mlir::DenseFPElementsAttr>(value))
    return {};
  return [=] { op->setAttr(name, changed(value)); };
}

Planting dropStore(mlir::Operation* op) {
  const bool isStore =
      llvm::is_contained({"store", "transfer_write", "copy"}, op->getName().stripDialect());
  return isStore && op->getNumResults() == 0 ? [=] { op->erase(); } : Planting();
}

struct PlantFault : mlir::PassWrapper<PlantFault, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantFault)

  PlantFault() = default;
  PlantFault(const PlantFault& other) : PassWrapper(other) {}
  llvm::StringRef getArgument() const override { return "plant-fault"; }
  void getDependentDialects(mlir::DialectRegistry& registry) const override {
    registry.insert<mlir::arith::ArithDialect>();
  }

  void runOnOperation() override {
    const std::array kinds{
        std::pair("a swapped operand", &swapOperands),
        std::pair("a bound off by one", &shortenLoop), std::pair("a wrong sign", &flipSign),
        std::pair("a wrong constant", &changeConstant), std::pair("a dropped store", &dropStore)};
    for (size_t tries = 0; tries < kinds.size(); ++tries) {
      const auto& [kind, plantingAt] = kinds[(seed + tries) % kinds.size()];
      std::vector<mlir::Operation*> ops;
      getOperation()->walk([&](mlir::Operation* op) {
        if (plantingAt(op))
          ops.push_back(op);
      });
      if (ops.empty())
        continue;
      mlir::Operation* op = ops[std::mt19937(seed)() % ops.size()];
      op->emitRemark(kind);
      return plantingAt(op)();
    }
  }

  Option<unsigned> seed{*this, "seed"};
};

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "fault-planter", "1",
          [] { mlir::PassRegistration<PlantFault>(); }};
}
