#include "core/engine/queries/reduction_candidates.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/queries/shrinking.h"
#include "core/recorder/diagnostic_log.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/Verifier.h>

#include <unordered_set>

namespace passlens {
namespace {

using Function = mlir::FunctionOpInterface;

constexpr int constantsTier = 1000;

bool isLargeConstant(mlir::Operation* op) {
  const auto values = mlir::dyn_cast_if_present<mlir::ElementsAttr>(valueHeldBy(op));
  return values && !values.isSplat() && values.getNumElements() > 16 &&
         !values.getElementType().isIndex();
}

class OpRemover {
public:
  OpRemover(mlir::ModuleOp module, const QList<OpId>& removed)
      : module_(module), removed_(removed.begin(), removed.end()) {}

  /// Removes the ops. Returns false if a result that is still used cannot become an argument.
  bool cut() {
    std::vector<mlir::Operation*> doomed;
    module_->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      if (removed_.contains(Lineage::idOf(op))) {
        doomed.push_back(op);
        return mlir::WalkResult::skip();
      }
      if (auto function = mlir::dyn_cast<Function>(op); function && !function.isExternal())
        for (const mlir::BlockArgument argument : function.getArguments())
          sources_[argument] = {OpId::None, static_cast<int>(argument.getArgNumber())};
      for (const mlir::Value result : op->getResults())
        if (!result.use_empty())
          wasUsed_.insert(result);
      return mlir::WalkResult::advance();
    });
    for (mlir::Operation* op : doomed)
      op->dropAllReferences();
    if (!llvm::all_of(doomed, [&](mlir::Operation* op) { return passResultsIn(op); }))
      return false;
    for (mlir::Operation* op : doomed) {
      op->dropAllDefinedValueUses();
      op->erase();
    }
    module_->walk([](mlir::Operation* op) {
      if (isConstant(op) && op->use_empty())
        op->erase();
    });
    module_.walk([&](mlir::func::FuncOp function) {
      if (!function.isExternal() && mlir::SymbolTable::symbolKnownUseEmpty(function, module_))
        mendSignature(function);
    });
    return true;
  }

  ReductionCandidate::Argument sourceOf(mlir::Value argument) const {
    return sources_.lookup(argument);
  }

private:
  bool passResultsIn(mlir::Operation* op) {
    auto function = op->getParentOfType<Function>();
    for (mlir::OpResult result : op->getResults()) {
      if (result.use_empty())
        continue;
      if (!function || mlir::failed(function.insertArgument(function.getNumArguments(),
                                                            result.getType(), {}, op->getLoc())))
        return false;
      result.replaceAllUsesWith(function.getArguments().back());
      sources_[function.getArguments().back()] = {Lineage::idOf(op),
                                                  static_cast<int>(result.getResultNumber())};
    }
    return true;
  }

  /// Makes the function return the values that lost their users, which would otherwise be dead.
  /// Drops unused arguments, and results that only pass an argument through.
  void mendSignature(mlir::func::FuncOp function) {
    mlir::Block& body = function.front();
    if (auto exit = mlir::dyn_cast<mlir::func::ReturnOp>(body.back());
        exit && function.getBody().hasOneBlock()) {
      llvm::SmallVector<mlir::Value> results = exit.getOperands();
      llvm::erase_if(results, llvm::IsaPred<mlir::BlockArgument>);
      for (mlir::Operation& op : body)
        for (const mlir::Value result : op.getResults())
          if (result.use_empty() && wasUsed_.contains(result))
            results.push_back(result);
      if (!llvm::equal(results, exit.getOperands()))
        function.removeResAttrsAttr();
      exit->setOperands(results);
      function.setFunctionType(mlir::FunctionType::get(
          function.getContext(), body.getArgumentTypes(), exit.getOperandTypes()));
    }
    llvm::BitVector unused(body.getNumArguments());
    for (const mlir::BlockArgument argument : body.getArguments())
      unused[argument.getArgNumber()] = argument.use_empty();
    std::ignore = function.eraseArguments(unused);
  }

  mlir::ModuleOp module_;
  std::unordered_set<OpId> removed_;
  llvm::DenseSet<mlir::Value> wasUsed_;
  llvm::DenseMap<mlir::Value, ReductionCandidate::Argument> sources_;
};

void listParts(mlir::Operation* owner, int tier, const Lineage& lineage, ReductionCandidate& cut) {
  for (mlir::Region& region : owner->getRegions()) {
    for (mlir::Operation& op : region.getOps()) {
      if (op.hasTrait<mlir::OpTrait::IsTerminator>() || (isConstant(&op) && !isLargeConstant(&op)))
        continue;
      cut.parts += {lineage.subjectOf(&op), isConstant(&op) ? constantsTier : tier};
      cut.ops += isConstant(&op) || mlir::isa<Function, mlir::ModuleOp>(op) ? 0 : 1;
      listParts(&op, mlir::isa<mlir::ModuleOp>(op) ? tier : tier + 1, lineage, cut);
    }
  }
}

} // namespace

ReductionCandidate reductionCandidateOf(mlir::ModuleOp module, const QList<OpId>& removed,
                                        const QString& entry, const QList<Shrink>& shrinks,
                                        const Lineage& lineage) {
  mlir::OwningOpRef<mlir::ModuleOp> clone = module.clone();
  OpRemover cutter(*clone, removed);
  const DiagnosticLog unheard;
  if (!removed.isEmpty() && !cutter.cut())
    return {};
  for (const Shrink shrink : shrinks)
    applyShrink(*clone, shrink);
  if (mlir::failed(mlir::verify(*clone)))
    return {};
  ReductionCandidate cut{.extents = extentsIn(*clone)};
  listParts(*clone, 0, lineage, cut);
  clone->walk([&](Function function) {
    if (toQString(function.getName()) == entry && !function.isExternal())
      for (const mlir::BlockArgument argument : function.getArguments())
        cut.arguments +=
            removed.isEmpty()
                ? ReductionCandidate::Argument{OpId::None,
                                               static_cast<int>(argument.getArgNumber())}
                : cutter.sourceOf(argument);
  });
  ByteStream text;
  clone->print(text, mlir::OpPrintingFlags().assumeVerified());
  cut.text = text.take();
  return cut;
}

} // namespace passlens
