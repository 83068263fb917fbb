#include "core/engine/execute/entry.h"

#include "core/engine/execute/program.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/tosa/tosa.h"

#include <mlir/Conversion/LLVMCommon/MemRefBuilder.h>
#include <mlir/Conversion/LLVMCommon/TypeConverter.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace passlens {
namespace {

/// Passes memrefs as MLIR's lowering does: each field of the descriptor, or else bare pointers.
mlir::func::FuncOp callerOf(mlir::LLVM::LLVMFuncOp callee) {
  mlir::ImplicitLocOpBuilder builder(callee.getLoc(), callee);
  const auto earlier = callee->getAttrOfType<mlir::TypeAttr>(builtinTypeAttribute);
  const auto type =
      earlier ? mlir::cast<mlir::FunctionType>(signless(earlier.getValue()))
              : builder.getFunctionType(callee.getArgumentTypes(), callee.getResultTypes());
  auto caller = mlir::func::FuncOp::create(builder, entrySymbol, type);
  builder.setInsertionPointToStart(caller.addEntryBlock());
  const auto cast = [&](mlir::Value value, mlir::Type to) {
    return value.getType() == to
               ? value
               : mlir::UnrealizedConversionCastOp::create(builder, to, value).getResult(0);
  };
  const mlir::LLVMTypeConverter converter(callee.getContext());
  llvm::SmallVector<mlir::Value> lowered;
  for (const mlir::Value argument : caller.getArguments())
    lowered.push_back(cast(argument, converter.convertType(argument.getType())));
  const bool isBare = callee.getNumArguments() == type.getNumInputs() &&
                      llvm::any_of(type.getInputs(), llvm::IsaPred<mlir::MemRefType>);
  auto call = mlir::LLVM::CallOp::create(
      builder, callee,
      converter.promoteOperands(callee.getLoc(), caller.getArguments(), lowered, builder, isBare));

  llvm::SmallVector<mlir::Value> results;
  for (const auto [index, result] : llvm::enumerate(type.getResults())) {
    mlir::Value value = type.getNumResults() == 1
                            ? call.getResult()
                            : mlir::LLVM::ExtractValueOp::create(builder, call.getResult(),
                                                                 static_cast<int64_t>(index));
    if (const auto memref = mlir::dyn_cast<mlir::MemRefType>(result);
        memref && mlir::isa<mlir::LLVM::LLVMPointerType>(value.getType()))
      value = mlir::MemRefDescriptor::fromStaticShape(builder, callee.getLoc(), converter, memref,
                                                      value);
    results.push_back(cast(value, result));
  }
  mlir::func::ReturnOp::create(builder, results);
  return caller;
}

/// Replaces an argument by its input: a runtime slot for host ops, and a global for other ops.
void replaceArgument(mlir::BlockArgument argument, Tensor input, HostOps& hostOps, Glue& glue) {
  const auto isOfHost = [&](mlir::OpOperand& use) { return isHostOp(use.getOwner(), hostOps); };
  const bool isTensor = mlir::isa<mlir::TensorType>(argument.getType());
  if (isTensor && llvm::any_of(argument.getUses(), isOfHost))
    argument.replaceUsesWithIf(
        hostOps
            .mark(argument.getType(), {}, [input](const QList<Tensor>&) { return QList{input}; })
            ->getResult(0),
        isOfHost);
  if (!argument.use_empty())
    argument.replaceAllUsesWith(glue.refer(argument.getType(), std::move(input)));
}

/// Merges the function's returns into one, so that each output is captured in one place.
void joinReturns(mlir::FunctionOpInterface function, Glue& glue) {
  mlir::Region& body = function.getFunctionBody();
  const auto returns = llvm::to_vector(body.getOps<mlir::func::ReturnOp>());
  if (returns.size() < 2)
    return;
  mlir::Block* exit = glue.createBlock(
      &body, body.end(), function.getResultTypes(),
      llvm::SmallVector<mlir::Location>(function.getNumResults(), function.getLoc()));
  mlir::func::ReturnOp::create(glue, exit->getArguments());
  for (mlir::func::ReturnOp early : returns) {
    glue.moveBefore(early);
    mlir::cf::BranchOp::create(glue, exit, early.getOperands());
    early.erase();
  }
}

} // namespace

mlir::FunctionOpInterface spareFormOf(mlir::FunctionOpInterface function) {
  if (auto lowered = mlir::dyn_cast<mlir::LLVM::LLVMFuncOp>(*function))
    return callerOf(lowered);
  if (!mlir::isa<mlir::func::FuncOp>(function))
    refuse(function, "is a kind of function that cannot be executed");
  if (!function.symbolKnownUseEmpty(function->getParentOp()))
    function = mlir::cast<mlir::FunctionOpInterface>(mlir::OpBuilder(function).clone(*function));
  function.setName(entrySymbol);
  return function;
}

void makeEntry(mlir::FunctionOpInterface function, const Signature& signature, QList<Tensor> inputs,
               ValueProbes& valueProbes, HostOps& hostOps, Glue& glue) {
  const qsizetype given = inputs.size();
  // buffer-results-to-out-params turns results into further arguments.
  const auto outParameters =
      function.getArguments().drop_front(std::min<size_t>(given, function.getNumArguments()));
  if (std::cmp_less(function.getNumArguments(), given) ||
      std::cmp_not_equal(function.getNumResults() + outParameters.size(), signature.results.size()))
    refuse(function, "no longer has the arguments and results that it has in the file");
  for (const mlir::Value argument : outParameters) {
    const auto type = mlir::dyn_cast<mlir::MemRefType>(argument.getType());
    if (!type || !type.hasStaticShape() || !elementTypeOf(type))
      refuse(function, "has gained an argument that is no buffer of a known size");
    inputs += Tensor::make(*elementTypeOf(type), *shapeOf(type));
  }

  const std::vector<PublicGlobal> globals = publicGlobalsOf(function->getParentOp());
  joinReturns(function, glue);
  for (mlir::func::ReturnOp exit : function.getFunctionBody().getOps<mlir::func::ReturnOp>()) {
    glue.moveBefore(exit);
    llvm::SmallVector<mlir::Value> results = llvm::to_vector_of<mlir::Value>(exit.getOperands());
    llvm::append_range(results, outParameters);
    for (const auto [index, result] : llvm::enumerate(results))
      valueProbes.keepOutput(result, QString("Result %1").arg(index),
                             signature.results[static_cast<qsizetype>(index)]);
    for (qsizetype index = 0; index < given; ++index)
      if (signature.parameters[index].isBuffer)
        valueProbes.keepOutput(function.getArgument(index),
                               QString("Argument %1, afterwards").arg(index),
                               signature.parameters[index].type);
    for (const PublicGlobal& global : globals)
      valueProbes.keepGlobal(global);
    exit.getOperandsMutable().clear();
  }

  glue.setLoc(function.getLoc());
  glue.setInsertionPointToStart(&function.front());
  for (const mlir::BlockArgument argument : function.getArguments())
    replaceArgument(argument, std::move(inputs[argument.getArgNumber()]), hostOps, glue);
  function.front().eraseArguments(0, function.getNumArguments());
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function.setType(glue.getFunctionType({}, {}));
  function.setPublic();
}

} // namespace passlens
