// The ops of arith, index, math and ub, and their counterparts in the llvm dialect. They apply to
// numbers, and to each element of a vector or tensor.

#include "core/engine/execute/interpreter/formulas.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/UB/IR/UBOps.h>

namespace passlens::interpreter {
namespace {

template <class Enum>
void readFastMath(Enum bits, Flags& flags) {
  flags.noNans = bitEnumContainsAll(bits, Enum::nnan);
  flags.noInfinities = bitEnumContainsAll(bits, Enum::ninf);
  flags.noSignedZeros = bitEnumContainsAll(bits, Enum::nsz);
  flags.roundsFreely = bitEnumContainsAny(bits, Enum::reassoc | Enum::contract | Enum::arcp);
}

Flags flagsOf(mlir::Operation* op) {
  Flags flags;
  const auto readOverflow = [&](auto wrapping) {
    if (wrapping)
      std::tie(flags.noSignedWrap, flags.noUnsignedWrap) =
          std::pair(wrapping.hasNoSignedWrap(), wrapping.hasNoUnsignedWrap());
  };
  if (mlir::isa<mlir::LLVM::LLVMDialect>(op->getDialect())) {
    readOverflow(mlir::dyn_cast<mlir::LLVM::IntegerOverflowFlagsInterface>(op));
    if (auto fast = mlir::dyn_cast<mlir::LLVM::FastmathFlagsInterface>(op);
        fast && fast.getFastmathAttr())
      readFastMath(fast.getFastmathAttr().getValue(), flags);
  } else {
    readOverflow(mlir::dyn_cast<mlir::arith::ArithIntegerOverflowFlagsInterface>(op));
    if (auto fast = mlir::dyn_cast<mlir::arith::ArithFastMathInterface>(op);
        fast && fast.getFastMathFlagsAttr())
      readFastMath(fast.getFastMathFlagsAttr().getValue(), flags);
  }
  flags.isExact = op->getInherentAttr("isExact").value_or(nullptr) != nullptr;
  return flags;
}

Handler elementwiseHandlerOf(const Formula& formula, mlir::Operation* op) {
  const ElementType type = elementTypeIn(op->getOperand(0));
  const auto resultTypes = llvm::map_to_vector(
      op->getResultTypes(), [](mlir::Type result) { return elementTypeIn(result); });
  if (formula.kind == Formula::Kind::Bits &&
      (resultTypes[0].bits != type.bits ||
       shapeOf(op->getResult(0).getType()) != shapeOf(op->getOperand(0).getType())))
    return executeBitCast;
  return [=, flags = flagsOf(op), lastType = elementTypeIn(op->getOperands().back()),
          isShaped = mlir::isa<mlir::ShapedType>(op->getResult(0).getType())](Machine& machine,
                                                                              mlir::Operation*) {
    Call call{machine, op, flags, type, lastType, {}, {}, op->getNumOperands()};
    const auto elementAt = [&](IndexRef position) {
      for (unsigned number = 0; number < call.count; ++number)
        call.operands[number] = machine[op->getOperand(number)].at(position);
      return apply(formula, call);
    };
    Values results;
    for (; call.result < resultTypes.size(); ++call.result) {
      call.resultType = resultTypes[call.result];
      if (isShaped)
        results.push_back(mapElements(machine, machine[op->getOperands()], elementAt));
      else
        results.emplace_back().scalar = elementAt({});
    }
    return results;
  };
}

Scalar chosen(Scalar condition, Scalar ifTrue, Scalar ifFalse, const ElementType& type) {
  const Scalar taken = condition.bits != 0 ? ifTrue : ifFalse;
  if (!condition.isDefined() || condition.bound == 0)
    return condition.isDefined() ? taken : condition;
  const double gap = type.isFloat() ? ifTrue.asReal(type) - ifFalse.asReal(type)
                                    : static_cast<double>(ifTrue.asSigned(type)) -
                                          static_cast<double>(ifFalse.asSigned(type));
  return taken.within(std::isfinite(condition.bound)
                          ? std::abs(gap) + std::max(ifTrue.bound, ifFalse.bound)
                          : HUGE_VAL);
}

Values executeSelect(Machine& machine, mlir::Operation* op) {
  const Values operands = machine[op->getOperands()];
  const Scalar condition = operands[0].scalar;
  // It may also choose between two whole memrefs, or tensors of different sizes.
  if (!operands[0].storage && operands[1].storage &&
      (condition.isDefined() || !mlir::isa<mlir::VectorType>(op->getResult(0).getType())))
    return {operands[machine.decisive(condition) != 0 ? 1 : 2]};
  const ElementType type = elementTypeIn(op->getResult(0));
  return {mapElements(machine, operands, [&](IndexRef position) {
    return chosen(operands[0].at(position), operands[1].at(position), operands[2].at(position),
                  type);
  })};
}

Value executePoison(Machine& machine, mlir::ub::PoisonOp op) {
  const auto shaped = mlir::dyn_cast<mlir::ShapedType>(op.getType());
  if (shaped ? !shaped.hasStaticShape() || mlir::isa<mlir::BaseMemRefType>(shaped)
             : mlir::isa<mlir::LLVM::LLVMStructType, mlir::LLVM::LLVMArrayType>(op.getType()))
    machine.lacks("of this type");
  return shaped ? machine.make(shaped.getShape(), poison) : Value{poison};
}

Values executeSinCos(Machine& machine, mlir::math::SincosOp op) {
  const Values operand{machine[op.getOperand()]};
  return llvm::map_to_vector<4>(std::array{"math.sin", "math.cos"}, [&](const char* name) {
    return mapElements(machine, operand, [&](IndexRef position) {
      return applyFormula(machine, name, elementTypeIn(op.getOperand()), operand[0].at(position));
    });
  });
}

} // namespace

Value mapElements(Machine& machine, const Values& operands,
                  llvm::function_ref<Scalar(IndexRef)> elementAt) {
  const Value* shaped = nullptr;
  for (const Value& operand : operands) {
    if (shaped && operand.storage && operand.sizes != shaped->sizes)
      machine.undefined("has operands of the sizes " + textOf(shaped->sizes) + " and " +
                        textOf(operand.sizes));
    shaped = operand.storage ? &operand : shaped;
  }
  return shaped ? machine.make(shaped->sizes, elementAt) : Value{elementAt({})};
}

void addScalarOps(Handlers& handlers) {
  for (const auto& [name, formula] : formulas())
    handlers.makersByName[name] = std::bind_front(elementwiseHandlerOf, formula);
  for (const char* name :
       {"arith.constant", "index.constant", "index.bool.constant", "complex.constant"})
    handlers.byName[name] = [](Machine& machine, mlir::Operation* op) {
      return Values{machine.constantOf(*op->getInherentAttr("value"), op->getResult(0).getType())};
    };
  for (const char* name : {"arith.select", "llvm.select"})
    handlers.byName[name] = executeSelect;
  handlers.addEach(executePoison, executeSinCos);
}

} // namespace passlens::interpreter
