#include "core/engine/execute/signature.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/Traits.h>
#include <mlir/IR/TypeUtilities.h>

namespace passlens {
namespace {

/// Dynamic dimensions default to this one small extent, so that those that must be equal are.
constexpr qint64 madeUpExtent = 4;

/// Follows a value through the ops that only move or convert it.
void noteUses(mlir::Value value, Parameter& parameter, int depth = 0) {
  for (mlir::OpOperand& use : value.getUses()) {
    mlir::Operation* user = use.getOwner();
    const llvm::StringRef name = user->getName().stripDialect();
    const unsigned position = use.getOperandNumber();
    const auto limitTo = [&](Parameter::Use kind, qint64 bound) {
      parameter.use = std::max(parameter.use, kind);
      parameter.bound = parameter.bound > 0 ? std::min(parameter.bound, bound) : bound;
    };
    if ((name == "gather" || name == "scatter") && position == 1) {
      const qint64 rows = shapeOf(user->getOperand(0).getType()).value_or(Shape()).value(1, -1);
      limitTo(name == "gather" ? Parameter::Use::Index : Parameter::Use::DistinctIndex,
              rows < 0 ? madeUpExtent : rows);
    } else if (name.ends_with("_shift") && position == 1) {
      limitTo(Parameter::Use::Index, elementTypeOf(value.getType()).value_or(ElementType()).bits);
    } else if ((name == "pow" || name == "powf") && position == 0) {
      parameter.use = Parameter::Use::PowerBase;
    } else if (depth < 8 && position == 0 && user->getNumResults() == 1 &&
               llvm::is_contained({"reshape", "cast", "identity", "slice", "transpose", "tile",
                                   "expand_shape", "collapse_shape"},
                                  name)) {
      noteUses(user->getResult(0), parameter, depth + 1);
    }
  }
}

/// A dynamic dimension that is broadcast against a static one must be as large.
qint64 likelyExtentOf(mlir::Value argument, qsizetype axis) {
  for (mlir::Operation* user : argument.getUsers())
    for (const mlir::Type type : user->getOperandTypes())
      if (const qint64 extent = shapeOf(type).value_or(Shape()).value(axis);
          extent > 1 && user->hasTrait<mlir::OpTrait::ResultsBroadcastableShape>())
        return extent;
  return madeUpExtent;
}

/// Looks at the function and at all that it calls.
void noteFloats(mlir::FunctionOpInterface function, Signature& signature) {
  mlir::SymbolTableCollection symbols;
  llvm::SetVector<mlir::Operation*> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next)
    reached[next]->walk([&](mlir::Operation* op) {
      for (const mlir::NamedAttribute attribute : op->getAttrDictionary())
        if (const auto name = mlir::dyn_cast<mlir::SymbolRefAttr>(attribute.getValue()))
          if (mlir::Operation* callee = symbols.lookupNearestSymbolFrom(op, name))
            reached.insert(callee);
      for (const mlir::TypeRange types :
           {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())}) {
        for (const mlir::Type used : types) {
          const auto type = elementTypeOf(used);
          signature.hasFloats |=
              mlir::isa<mlir::FloatType, mlir::ComplexType>(mlir::getElementTypeOrSelf(used));
          if (type && type->isFloat() && type->bits > 8 &&
              type->fractionBits < signature.coarsestFloat.fractionBits)
            signature.coarsestFloat = *type;
        }
      }
    });
}

} // namespace

Result<Signature> signatureOf(mlir::FunctionOpInterface function) {
  Signature signature{toQString(function.getName())};
  const auto unusable = [&](const char* part, size_t index, mlir::Type type) {
    return Error{QString("%1 %2 of @%3 is a %4, which cannot be passed as numbers")
                     .arg(part, QString::number(index), signature.entry, printed(type)),
                 Fault::Engine};
  };
  for (const mlir::BlockArgument argument : function.getArguments()) {
    const auto type = elementTypeOf(argument.getType());
    if (!type)
      return unusable("argument", argument.getArgNumber(), argument.getType());
    Parameter parameter{*type, shapeOf(argument.getType())};
    parameter.likelyShape = parameter.shape.value_or(Shape{-1});
    for (qsizetype axis = 0; axis < parameter.likelyShape.size(); ++axis)
      if (parameter.likelyShape[axis] < 0)
        parameter.likelyShape[axis] = likelyExtentOf(argument, axis);
    parameter.isBuffer = mlir::isa<mlir::BaseMemRefType>(argument.getType());
    noteUses(argument, parameter);
    signature.parameters += parameter;
  }
  for (const auto [index, result] : llvm::enumerate(function.getResultTypes())) {
    if (!elementTypeOf(result))
      return unusable("result", index, result);
    signature.results += *elementTypeOf(result);
  }
  noteFloats(function, signature);
  return signature;
}

} // namespace passlens
