#include "core/engine/execute/program.h"

#include "core/engine/execute/interpreter/work_estimate.h"
#include "core/engine/execute/signature.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/model/common/size_limits.h"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Bytecode/BytecodeWriter.h>

namespace passlens {
namespace {

using Function = mlir::FunctionOpInterface;

std::vector<Function> functionsOf(mlir::ModuleOp module) {
  std::vector<Function> functions;
  module->walk<mlir::WalkOrder::PreOrder>([&](Function function) {
    if (!function.isExternal() && !isTransformOp(function))
      functions.push_back(function);
    return mlir::WalkResult::skip();
  });
  return functions;
}

QString defaultEntryOf(mlir::ModuleOp module) {
  std::vector<Function> functions = functionsOf(module);
  if (functions.size() > 1)
    std::erase_if(functions, [](Function function) { return !function.isPublic(); });
  return functionNamed(module, "main") ? "main"
         : functions.size() == 1       ? toQString(functions[0].getName())
                                       : QString();
}

Result<> checkTensorSizes(mlir::ModuleOp module, const Lineage& lineage) {
  Result<> outcome;
  const auto check = [&](mlir::Operation* op, mlir::Type type) {
    const auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    const auto element = shaped && shaped.hasStaticShape() ? elementTypeOf(type) : std::nullopt;
    if (outcome && element && countOf(*shapeOf(type)) > most::tensorBytes / element->bytes())
      outcome = Error{
          QString("the %1 at line %2 is over the limit of 16 GiB for one tensor in an execution")
              .arg(printed(type))
              .arg(lineage.subjectOf(op).source.line),
          Fault::Engine};
  };
  module.walk([&](mlir::Block* block) {
    for (const mlir::Type type : block->getArgumentTypes())
      check(block->getParentOp(), type);
    for (mlir::Operation& op : *block)
      for (const mlir::Type type : op.getResultTypes())
        check(&op, type);
  });
  return outcome;
}

} // namespace

bool isTransformOp(mlir::Operation* op) {
  return op->getName().getDialectNamespace() == "transform";
}

Function functionNamed(mlir::ModuleOp module, const QString& name) {
  for (Function function : functionsOf(module))
    if (toQString(function.getName()) == name)
      return function;
  return nullptr;
}

QStringList entriesOf(mlir::ModuleOp module, EntryKind kind) {
  QStringList names{defaultEntryOf(module)};
  llvm::DenseSet<mlir::StringAttr> called;
  if (kind == EntryKind::Uncalled)
    module.walk([&](mlir::CallOpInterface call) {
      if (const auto callee = mlir::dyn_cast<mlir::SymbolRefAttr>(call.getCallableForCallee()))
        called.insert(callee.getLeafReference());
    });
  for (Function function : functionsOf(module))
    if (kind == EntryKind::Any || (function.isPublic() && !called.contains(function.getNameAttr())))
      names += toQString(function.getName());
  names.removeDuplicates();
  names.removeAll("");
  return names;
}

Result<Program> programOf(const Snapshot& step, StepIndex latestPass, const QString& entry,
                          const StepStore& recording,
                          const std::function<Result<Snapshot>(const Snapshot&)>& parse) {
  const Lineage& lineage = recording.lineage();
  const auto snapshot = parse(step);
  if (!snapshot)
    return snapshot.error();
  // Another compiler's first steps may be in dialects of its own.
  auto first = parse(*recording.snapshotOf({}));
  for (StepIndex pass{1}; !first; pass = pass.next())
    if (pass > latestPass)
      first = snapshot;
    else if (const auto recorded = recording.snapshotOf(pass))
      first = parse(*recorded);
  if (!snapshot->isValid || !first->isValid)
    return Error{"the IR of a failed step cannot be executed", Fault::Ir};
  const mlir::ModuleOp input = first->module();
  const QString name =
      entry.isEmpty() ? defaultEntryOf(input) : QString(entry).remove(QRegularExpression("^@"));
  if (entriesOf(input).isEmpty())
    return Error{"the file has no function to execute", Fault::Ir};
  if (!functionNamed(input, name))
    return Error{(entry.isEmpty() ? "there is no main, nor only one public function"
                                  : "there is no function named '" + name + '\'') +
                 "; choose the entry from " + entriesOf(input).mid(0, 20).join(", ")};
  const auto signature = signatureOf(functionNamed(input, name));
  if (!signature)
    return signature.error();

  if (auto fits = checkTensorSizes(snapshot->module(), lineage); !fits)
    return fits.error();
  const mlir::OwningOpRef<mlir::ModuleOp> clone = snapshot->module().clone();
  Function function = functionNamed(*clone, name);
  if (!function)
    return Error{QString("@%1 is no longer in this step").arg(name), Fault::Engine};
  for (StepIndex pass = latestPass;
       pass.value >= 0 && !mlir::isa<mlir::FunctionType>(function.getFunctionType()) &&
       !function->hasAttr(builtinTypeAttribute);
       pass = pass.previous()) {
    const auto recorded = recording.snapshotOf(pass);
    const auto other = recorded ? parse(*recorded) : Error();
    // The type is copied as text, since the steps of a log each have their own context.
    if (Function before = other ? functionNamed(other->module(), name) : nullptr;
        before && mlir::isa<mlir::FunctionType>(before.getFunctionType()))
      if (const mlir::Type type = mlir::parseType(printed(before.getFunctionType()).toStdString(),
                                                  function->getContext()))
        function->setAttr(builtinTypeAttribute, mlir::TypeAttr::get(type));
  }

  const Result<QByteArray> bytecode = bytecodeWithSubjects(*clone, lineage);
  if (!bytecode)
    return bytecode.error();
  return Program{*bytecode, *signature, interpreter::estimateWork(input).loweredWork()};
}

Result<QByteArray> bytecodeWithSubjects(mlir::ModuleOp clone, const Lineage& lineage) {
  const auto noFile = mlir::StringAttr::get(clone.getContext());
  clone->walk([&](mlir::Operation* op) {
    const Subject subject = lineage.subjectOf(op);
    op->setLoc(mlir::CallSiteLoc::get(
        mlir::FileLineColLoc::get(noFile, subject.source.line, subject.source.column),
        mlir::FileLineColLoc::get(noFile, static_cast<int>(subject.op) + 1, 0)));
  });
  ByteStream bytes;
  if (mlir::failed(mlir::writeBytecodeToFile(clone, bytes)))
    return Error{"MLIR could not write this IR as bytecode", Fault::Engine};
  return bytes.take();
}

Subject subjectIn(mlir::Location location) {
  Subject subject;
  if (const auto pair = location->findInstanceOf<mlir::CallSiteLoc>()) {
    const auto place = mlir::dyn_cast<mlir::FileLineColLoc>(pair.getCallee());
    const auto id = mlir::dyn_cast<mlir::FileLineColLoc>(pair.getCaller());
    if (place && id)
      subject = {OpId{static_cast<int>(id.getLine()) - 1},
                 {static_cast<int>(place.getLine()), static_cast<int>(place.getColumn())}};
  }
  return subject;
}

} // namespace passlens
