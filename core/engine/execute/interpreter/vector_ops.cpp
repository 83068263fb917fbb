#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/execute/interpreter/slices.h"
#include "core/engine/execute/interpreter/vectors.h"
#include "core/engine/ir/qt_strings.h"

#include <mlir/IR/TypeUtilities.h>

#include <cmath>

namespace passlens::interpreter {
namespace {

Indices integersOf(mlir::ArrayAttr array) {
  return llvm::map_to_vector<4>(array.getAsRange<mlir::IntegerAttr>(),
                                [](mlir::IntegerAttr number) { return number.getInt(); });
}

Indices joined(IndexRef front, IndexRef back) {
  return llvm::to_vector<4>(llvm::concat<const int64_t>(front, back));
}

Value executeBroadcast(Machine& machine, vector::BroadcastOp op) {
  const Value& source = machine[op.getSource()];
  return resultOf(machine, op, [&](IndexRef position) {
    Indices own(position.take_back(source.sizes.size()));
    for (auto [index, size] : llvm::zip_equal(own, source.sizes))
      index = size == 1 ? 0 : index;
    return source.at(own);
  });
}

Value executeVectorExtract(Machine& machine, vector::ExtractOp op) {
  const Value& source = machine[op.getSource()];
  const Indices start = machine.indices(op.getMixedPosition());
  return resultOf(machine, op, [&](IndexRef position) {
    const Indices whole = joined(start, position);
    return source.contains(whole) ? source.at(whole) : poison;
  });
}

Value executeVectorInsert(Machine& machine, vector::InsertOp op) {
  Value result = machine.copyOf(machine[op.getDest()]);
  const Value& part = machine[op.getValueToStore()];
  const Indices start = machine.indices(op.getMixedPosition());
  if (!result.contains(joined(start, Indices(part.sizes.size(), 0))))
    return machine.make(result.sizes, poison);
  forEachPosition(part.sizes, [&](IndexRef position) {
    result.cell(joined(start, position)) = part.at(position);
  });
  return result;
}

Value executeExtractStrided(Machine& machine, vector::ExtractStridedSliceOp op) {
  const Value& source = machine[op.getSource()];
  Indices start = integersOf(op.getOffsets());
  start.resize(source.sizes.size());
  return resultOf(machine, op,
                  [&](IndexRef position) { return source.at(shifted(start, position)); });
}

Value executeInsertStrided(Machine& machine, vector::InsertStridedSliceOp op) {
  Value result = machine.copyOf(machine[op.getDest()]);
  const Value& part = machine[op.getValueToStore()];
  const Indices start = integersOf(op.getOffsets());
  forEachPosition(part.sizes, [&](IndexRef position) {
    result.cell(shifted(start, position)) = part.at(position);
  });
  return result;
}

Value executeVectorTranspose(Machine& machine, vector::TransposeOp op) {
  const Value& source = machine[op.getVector()];
  return resultOf(machine, op, [&](IndexRef position) {
    Indices own(position.size());
    for (const auto [index, axis] : llvm::zip_equal(position, op.getPermutation()))
      own[axis] = index;
    return source.at(own);
  });
}

Value executeShuffle(Machine& machine, vector::ShuffleOp op) {
  const Values sources = machine[op->getOperands()];
  const int64_t first = sources[0].sizes.empty() ? 1 : sources[0].sizes[0];
  return resultOf(machine, op, [&](IndexRef position) {
    const int64_t chosen = op.getMask()[position[0]];
    return chosen < 0 ? poison
                      : sources[chosen < first ? 0 : 1].at(joined(
                            chosen < first ? chosen : chosen - first, position.drop_front()));
  });
}

Value executeInterleave(Machine& machine, vector::InterleaveOp op) {
  return resultOf(machine, op, [&](IndexRef position) {
    Indices own(position);
    own.back() /= 2;
    return machine[op->getOperand(position.back() % 2)].at(own);
  });
}

Values executeDeinterleave(Machine& machine, vector::DeinterleaveOp op) {
  return llvm::map_to_vector<4>(op->getResults(), [&](mlir::OpResult result) {
    return resultOf(machine, op, [&](IndexRef position) {
      Indices own(position);
      own.back() = (2 * own.back()) + result.getResultNumber();
      return machine[op.getSource()].at(own);
    });
  });
}

Values executeMask(Machine& machine, vector::MaskOp op) {
  mlir::Operation* masked = op.getMaskableOp();
  if (masked && !mlir::isa<vector::TransferReadOp, vector::TransferWriteOp, vector::ReductionOp,
                           vector::MultiDimReductionOp, vector::ContractionOp>(masked))
    machine.lacks("of " + opNameOf(masked));
  Values results = machine.run(op.getMaskRegion());
  if (op.getPassthru()) {
    if (machine[op.getMask()].sizes != results[0].sizes)
      machine.lacks("with a pass-through value of another shape");
    results[0] = resultOf(machine, op, [&](IndexRef lane) {
      return (isOn(machine, op.getMask(), lane) ? results[0] : machine[op.getPassthru()]).at(lane);
    });
  }
  return results;
}

Value maskOf(Machine& machine, mlir::Operation* op, IndexRef bounds) {
  return resultOf(machine, op, [&](IndexRef position) {
    return Scalar{position.empty() ? bounds[0] > 0
                                   : llvm::all_of_zip(position, bounds, std::less())};
  });
}

void executePrint(Machine& machine, vector::PrintOp op) {
  using enum vector::PrintPunctuation;
  if (const auto text = op.getStringLiteral())
    return machine.printed.printText(toQString(*text));
  if (const mlir::Value source = op.getSource()) {
    CapturedValue value = machine.capture(machine[source], elementTypeIn(source));
    // A vector of rank 0 is printed in parentheses too.
    if (mlir::isa<mlir::VectorType>(source.getType()) && value.tensor.rank() == 0)
      value.tensor.shape = {1};
    if (!machine.printed.printVector(value, mlir::getElementTypeOrSelf(source).isIndex()))
      machine.lacks("of " + value.tensor.type.name());
  }
  const vector::PrintPunctuation last = op.getPunctuation();
  if (last != NoPunctuation)
    machine.printed.printPunctuation(last == NewLine ? "printNewline"
                                     : last == Comma ? "printComma"
                                     : last == Open  ? "printOpen"
                                                     : "printClose");
}

} // namespace

Values executeBitCast(Machine& machine, mlir::Operation* op) {
  const std::vector<Scalar> from = leavesOf(machine[op->getOperand(0)]);
  const int fromBits = elementTypeIn(op->getOperand(0)).bits;
  const int toBits = elementTypeIn(op->getResult(0)).bits;
  int64_t bit = 0;
  // The first element has the lowest bits.
  return {resultOf(machine, op, [&](IndexRef) {
    Scalar element;
    for (int own = 0; own < toBits; ++own, ++bit) {
      const Scalar& source = from[bit / fromBits];
      if (element.isDefined() && source.isDefined())
        element = {element.bits | (source.bits >> (bit % fromBits) & 1) << own,
                   {},
                   source.bound > 0 ? HUGE_VALF : element.bound};
      else if (element.isDefined())
        element = source;
    }
    return element;
  })};
}

void addVectorOps(Handlers& handlers) {
  addVectorMemoryOps(handlers);
  addVectorReductions(handlers);
  handlers.byName["vector.bitcast"] = executeBitCast;
  handlers.addEach(
      executeBroadcast, executeVectorExtract, executeVectorInsert, executeExtractStrided,
      executeInsertStrided, executeVectorTranspose, executeShuffle, executeInterleave,
      executeDeinterleave, executeMask, executePrint,
      [](Machine& machine, vector::ShapeCastOp op) {
        return reshaped(machine, machine[op.getSource()], shapeIn(op));
      },
      [](Machine& machine, vector::TypeCastOp op) {
        if (!op.getMemref().getType().getLayout().isIdentity())
          machine.lacks("of a strided buffer");
        return machine[op.getMemref()];
      },
      [](Machine& machine, vector::StepOp op) {
        return resultOf(machine, op,
                        [](IndexRef position) { return numberOf(position[0]).scalar; });
      },
      [](Machine& machine, vector::CreateMaskOp op) {
        return maskOf(machine, op, machine.indices(op.getOperands()));
      },
      [](Machine& machine, vector::ConstantMaskOp op) {
        return maskOf(machine, op, op.getMaskDimSizes());
      },
      [](Machine& machine, vector::FromElementsOp op) {
        auto element = op.getElements().begin();
        return resultOf(machine, op, [&](IndexRef) { return machine[*element++].scalar; });
      },
      [](Machine& machine, vector::ToElementsOp op) {
        const Value dense = machine.copyOf(machine[op.getSource()]);
        return llvm::map_to_vector<4>(dense.storage->cells,
                                      [](Scalar element) { return Value{element}; });
      });
}

} // namespace passlens::interpreter
