// Calls and loops: func, cf, scf and affine. The machine itself follows branches.

#include "core/engine/execute/interpreter/formulas.h"
#include "core/engine/execute/interpreter/machine.h"
#include "core/engine/execute/interpreter/slices.h"
#include "core/engine/ir/qt_strings.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/IR/IntegerSet.h>

namespace passlens::interpreter {
namespace {

namespace affine = mlir::affine;
namespace scf = mlir::scf;

void executeAssert(Machine& machine, mlir::cf::AssertOp op) {
  if (machine.index(op.getArg()) == 0)
    machine.undefined("fails: " + toQString(op.getMsg()));
}

/// Runs a loop's body for each value of its induction variable, and carries its other values on.
Values loop(Machine& machine, mlir::Region& body, __int128 from, __int128 to, __int128 step,
            Values carried) {
  if (step <= 0)
    machine.undefined("has a step that is not positive");
  const ElementType type = elementTypeIn(body.getArgument(0));
  for (__int128 index = from; index < to; index += step) {
    carried.insert(carried.begin(), {Scalar::ofInteger(type, static_cast<uint64_t>(index))});
    carried = machine.run(body, std::move(carried));
  }
  return carried;
}

/// Visits the points of a parallel loop nest, in the order of ordinary loops.
void forEachPoint(Machine& machine, IndexRef from, IndexRef to, IndexRef steps,
                  llvm::function_ref<void(Values)> visit) {
  Indices counts;
  for (const auto [first, end, step] : llvm::zip_equal(from, to, steps)) {
    if (step <= 0)
      machine.undefined("has a step that is not positive");
    counts.push_back(llvm::divideCeilSigned(end - first, step));
  }
  forEachPosition(counts, [&](IndexRef position) {
    Values point;
    for (const auto [first, count, step] : llvm::zip_equal(from, position, steps))
      point.push_back(numberOf(first + (count * step)));
    visit(std::move(point));
  });
}

Values executeFor(Machine& machine, scf::ForOp op) {
  const auto bound = [&](mlir::Value value) -> __int128 {
    const int64_t number = machine.index(value);
    return op.getUnsignedCmp() ? __int128{machine[value].scalar.bits} : number;
  };
  return loop(machine, op.getRegion(), bound(op.getLowerBound()), bound(op.getUpperBound()),
              bound(op.getStep()), machine[op.getInitArgs()]);
}

Values executeIf(Machine& machine, scf::IfOp op) {
  mlir::Region& taken =
      machine.index(op.getCondition()) != 0 ? op.getThenRegion() : op.getElseRegion();
  return taken.empty() ? Values() : machine.run(taken);
}

Values executeWhile(Machine& machine, scf::WhileOp op) {
  for (Values carried = machine[op.getInits()];;
       carried = machine.run(op.getAfter(), std::move(carried))) {
    carried = machine.run(op.getBefore(), std::move(carried));
    carried.erase(carried.begin());
    if (machine.index(op.getConditionOp().getCondition()) == 0)
      return carried;
  }
}

Values executeIndexSwitch(Machine& machine, scf::IndexSwitchOp op) {
  const auto* found = llvm::find(op.getCases(), machine.index(op.getArg()));
  return machine.run(found == op.getCases().end()
                         ? op.getDefaultRegion()
                         : op.getCaseRegions()[found - op.getCases().begin()]);
}

Values executeParallel(Machine& machine, scf::ParallelOp op) {
  Values results = machine[op.getInitVals()];
  auto reduce = mlir::cast<scf::ReduceOp>(op.getBody()->getTerminator());
  forEachPoint(machine, machine.indices(op.getLowerBound()), machine.indices(op.getUpperBound()),
               machine.indices(op.getStep()), [&](Values point) {
                 const Values parts = machine.run(op.getRegion(), std::move(point));
                 const llvm::SaveAndRestore reducing(machine.isReducing, true);
                 for (auto [result, part, reduction] :
                      llvm::zip_equal(results, parts, reduce.getReductions()))
                   result = machine.run(reduction, {result, part})[0];
               });
  return results;
}

Values executeForall(Machine& machine, scf::ForallOp op) {
  // Each iteration sees the outputs as they were before the loop.
  const Values initial = machine[op.getOutputs()];
  Values results =
      llvm::map_to_vector<4>(initial, [&](const Value& output) { return machine.copyOf(output); });
  forEachPoint(
      machine, machine.indices(op.getMixedLowerBound()), machine.indices(op.getMixedUpperBound()),
      machine.indices(op.getMixedStep()), [&](Values point) {
        point.append(initial);
        machine.run(op.getRegion(), std::move(point));
        for (mlir::Operation& yielded : op.getTerminator().getYieldingOps()) {
          auto insert = mlir::dyn_cast<mlir::tensor::ParallelInsertSliceOp>(yielded);
          const auto output =
              insert ? mlir::dyn_cast<mlir::BlockArgument>(insert.getDest()) : nullptr;
          if (!output || output.getOwner() != op.getBody())
            machine.lacks("with this terminator");
          machine.copy(
              machine[insert.getSource()],
              checkedSliceOf(machine, results[output.getArgNumber() - op.getRank()], insert));
        }
      });
  return results;
}

Indices resultsOf(Machine& machine, mlir::AffineMap map, mlir::ValueRange operands) {
  return machine.evaluate(map, machine.indices(operands));
}

Values executeAffineFor(Machine& machine, affine::AffineForOp op) {
  return loop(
      machine, op.getRegion(),
      std::ranges::max(resultsOf(machine, op.getLowerBoundMap(), op.getLowerBoundOperands())),
      std::ranges::min(resultsOf(machine, op.getUpperBoundMap(), op.getUpperBoundOperands())),
      op.getStepAsInt(), machine[op.getInits()]);
}

Values executeAffineIf(Machine& machine, affine::AffineIfOp op) {
  const mlir::IntegerSet set = op.getIntegerSet();
  const Indices operands = machine.indices(op.getOperands());
  const bool holds = llvm::all_of_zip(
      set.getConstraints(), set.getEqFlags(), [&](mlir::AffineExpr constraint, bool isEquality) {
        const int64_t value =
            machine.evaluate(constraint, operands, IndexRef(operands).drop_front(set.getNumDims()));
        return isEquality ? value == 0 : value >= 0;
      });
  mlir::Region& taken = holds ? op.getThenRegion() : op.getElseRegion();
  return taken.empty() ? Values() : machine.run(taken);
}

Values executeAffineParallel(Machine& machine, affine::AffineParallelOp op) {
  llvm::SmallVector<std::string> combiners;
  Values results;
  for (const auto [kind, result] : llvm::zip_equal(
           op.getReductions().getAsValueRange<mlir::arith::AtomicRMWKindAttr>(), op.getResults())) {
    if (mlir::isa<mlir::ShapedType>(result.getType()))
      machine.lacks("of vectors");
    const auto [formula, start] = reductionOf(machine, kind, elementTypeIn(result));
    combiners.push_back(formula);
    results.push_back({start});
  }
  Indices from;
  Indices to;
  for (unsigned axis = 0; axis < op.getNumDims(); ++axis) {
    from.push_back(std::ranges::max(
        resultsOf(machine, op.getLowerBoundMap(axis), op.getLowerBoundsOperands())));
    to.push_back(std::ranges::min(
        resultsOf(machine, op.getUpperBoundMap(axis), op.getUpperBoundsOperands())));
  }
  forEachPoint(machine, from, to, op.getSteps(), [&](Values point) {
    const Values parts = machine.run(op.getRegion(), std::move(point));
    const llvm::SaveAndRestore reducing(machine.isReducing, true);
    for (size_t number = 0; number < parts.size(); ++number)
      results[number] = {applyFormula(machine, combiners[number],
                                      elementTypeIn(op.getResult(number)),
                                      {results[number].scalar, parts[number].scalar})};
  });
  return results;
}

Value executeLinearize(Machine& machine, affine::AffineLinearizeIndexOp op) {
  uint64_t sum = 0;
  for (const auto [index, extent] : llvm::zip_equal(op.getMultiIndex(), op.getPaddedBasis()))
    sum = (extent ? sum * machine.index(extent) : 0) + machine.index(index);
  return {{sum}};
}

Values executeDelinearize(Machine& machine, affine::AffineDelinearizeIndexOp op) {
  int64_t rest = machine.index(op.getLinearIndex());
  Values results;
  for (const int64_t extent : llvm::reverse(machine.indices(op.getEffectiveBasis()))) {
    if (extent <= 0)
      machine.undefined("has a basis that is not positive");
    results.insert(results.begin(), numberOf(llvm::mod(rest, extent)));
    rest = llvm::divideFloorSigned(rest, extent);
  }
  results.insert(results.begin(), numberOf(rest));
  return results;
}

} // namespace

void addControlOps(Handlers& handlers) {
  handlers.addEach(
      executeAssert, executeFor, executeIf, executeWhile, executeIndexSwitch, executeParallel,
      executeForall, executeAffineFor, executeAffineIf, executeAffineParallel, executeLinearize,
      executeDelinearize,
      [](Machine& machine, mlir::func::CallOp op) {
        return executeCall(machine, op, op.getCalleeAttr(), op.getOperands());
      },
      [](Machine& machine, scf::ExecuteRegionOp op) { return machine.run(op.getRegion()); },
      [](Machine&, affine::AffinePrefetchOp) {},
      [](Machine& machine, mlir::func::ConstantOp op) {
        machine.functions.push_back(op.getValueAttr());
        return Value{{machine.functions.size() - 1}};
      },
      [](Machine& machine, mlir::func::CallIndirectOp op) {
        return executeCall(machine, op,
                           machine.functions[machine.decisive(machine[op.getCallee()].scalar)],
                           op.getCalleeOperands());
      },
      [](Machine& machine, affine::AffineApplyOp op) {
        return numberOf(resultsOf(machine, op.getMap(), op.getOperands())[0]);
      },
      [](Machine& machine, affine::AffineMinOp op) {
        return numberOf(std::ranges::min(resultsOf(machine, op.getMap(), op.getOperands())));
      },
      [](Machine& machine, affine::AffineMaxOp op) {
        return numberOf(std::ranges::max(resultsOf(machine, op.getMap(), op.getOperands())));
      },
      [](Machine& machine, affine::AffineLoadOp op) {
        return Value{machine.read(machine[op.getMemRef()],
                                  resultsOf(machine, op.getMap(), op.getMapOperands()))};
      },
      [](Machine& machine, affine::AffineStoreOp op) {
        machine.write(machine[op.getMemRef()], resultsOf(machine, op.getMap(), op.getMapOperands()),
                      machine[op.getValue()].scalar);
      });
}

} // namespace passlens::interpreter
