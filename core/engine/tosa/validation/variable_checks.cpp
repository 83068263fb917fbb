#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/validation/checks.h"

namespace passlens {
namespace {

using Declarations = llvm::DenseMap<mlir::StringAttr, mlir::tosa::VariableOp>;

mlir::StringAttr variableNameOf(mlir::Operation* op) {
  if (mlir::isa<mlir::tosa::VariableOp>(op))
    return op->getAttrOfType<mlir::StringAttr>("sym_name");
  if (mlir::isa<mlir::tosa::VariableReadOp, mlir::tosa::VariableWriteOp>(op))
    return op->getAttrOfType<mlir::StringAttr>("name");
  return {};
}

void checkAccess(mlir::Operation* access, mlir::tosa::VariableOp declaration, const QString& label,
                 Findings& findings) {
  if (!declaration.getVarShapeAttr() || !declaration.getTypeAttr())
    return;
  const mlir::Type declared = mlir::tosa::getVariableType(declaration);
  const bool reads = mlir::isa<mlir::tosa::VariableReadOp>(access);
  for (const mlir::Type type :
       reads ? mlir::TypeRange(access->getResults()) : mlir::TypeRange(access->getOperands()))
    if (type != declared)
      findings.add(access, FindingKind::Variable,
                   QString("%1 is declared as %2, but %3 as %4")
                       .arg(label, printed(declared), reads ? "read" : "written", printed(type)));
}

} // namespace

void checkVariables(Ops ops, Findings& findings) {
  Declarations anywhere;
  for (mlir::Operation* op : ops)
    if (auto declaration = mlir::dyn_cast<mlir::tosa::VariableOp>(op))
      anywhere.try_emplace(variableNameOf(op), declaration);

  Declarations soFar;
  for (mlir::Operation* op : ops) {
    const mlir::StringAttr name = variableNameOf(op);
    if (!name)
      continue;
    const QString label = "variable @" + toQString(name.getValue());
    if (auto declaration = mlir::dyn_cast<mlir::tosa::VariableOp>(op)) {
      if (!soFar.try_emplace(name, declaration).second)
        findings.add(op, FindingKind::Variable, label + " is declared twice");
    } else if (!anywhere.contains(name)) {
      findings.add(op, FindingKind::Variable, label + " is not declared");
    } else {
      if (!soFar.contains(name))
        findings.add(op, FindingKind::Variable, label + " is used before it is declared");
      checkAccess(op, anywhere.lookup(name), label, findings);
    }
  }
}

} // namespace passlens
