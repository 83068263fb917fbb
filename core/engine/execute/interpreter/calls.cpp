#include "core/engine/execute/interpreter/formulas.h"
#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

namespace passlens::interpreter {
namespace {

std::vector<Scalar> pairAt(Machine& machine, Scalar address) {
  return machine.copyOf(cellsAt(machine, address, sizeof(int64_t), 2)).storage->cells;
}

void printMemref(Machine& machine, const QString& function, const Value& memref,
                 const ElementType& type) {
  const Value whole{
      .storage = memref.storage, .sizes = {std::ssize(memref.storage->cells)}, .strides = {1}};
  machine.charge(memref.count() + whole.count());
  machine.printed.printMemref(function, machine.capture(memref, type),
                              machine.capture(whole, type).tensor, memref.offset,
                              Shape(memref.strides.begin(), memref.strides.end()));
}

void printString(Machine& machine, Scalar address) {
  QByteArray text;
  for (;; ++address.bits) {
    const auto letter =
        static_cast<char>(machine.decisive(machine.read(cellsAt(machine, address, 1), int64_t{0})));
    if (letter == '\0')
      break;
    text += letter;
  }
  machine.charge(text.size());
  machine.printed.printText(QString::fromUtf8(text));
}

bool callPrinter(Machine& machine, QString function, mlir::ValueRange operands) {
  const Values values = machine[operands];
  const bool takesAddress = function.startsWith("_mlir_ciface_");
  function.remove("_mlir_ciface_");
  const std::optional<ElementType> element = PrintLog::elementTypeOfMemrefPrinter(function);
  if (operands.empty())
    return machine.printed.printPunctuation(function);
  if (function == "printString" && !values[0].storage) {
    printString(machine, values[0].scalar);
  } else if (!element) {
    return operands.size() == 1 && !values[0].storage &&
           machine.printed.printNumber(function,
                                       machine.capture(values[0], elementTypeIn(operands[0])));
  } else if (values[0].storage) {
    if (!elementTypeOf(operands[0].getType()) || elementTypeIn(operands[0]).bits != element->bits)
      return false;
    printMemref(machine, function, values[0], elementTypeIn(operands[0]));
  } else if (operands.size() == (takesAddress ? 1 : 2)) {
    const std::vector<Scalar> fields = takesAddress
                                           ? pairAt(machine, values[0].scalar)
                                           : std::vector{values[0].scalar, values[1].scalar};
    printMemref(machine, function, memrefOfUnranked(machine, fields, element->bytes()), *element);
  } else {
    return false;
  }
  return true;
}

std::optional<Values> callMemoryFunction(Machine& machine, llvm::StringRef name,
                                         mlir::ValueRange operands) {
  const auto is = [&](const char* function, size_t count) {
    return name == function && operands.size() == count;
  };
  if (is("malloc", 1) || is("aligned_alloc", 2))
    return Values{{allocateRaw(machine, machine.index(operands.back()), Storage::Kind::Heap)}};
  if (is("abort", 0))
    machine.undefined("aborts");
  if (is("free", 1)) {
    if (const Scalar address = machine[operands[0]].scalar; machine.decisive(address) != 0) {
      if (storageAt(machine, address)->address != address.bits)
        machine.undefined("frees an address in the middle of a buffer");
      release(machine, *storageAt(machine, address));
    }
    return Values();
  }
  if (!is("memrefCopy", 3))
    return std::nullopt;
  const auto memrefAt = [&](mlir::Value address) {
    return memrefOfUnranked(machine, pairAt(machine, machine[address].scalar),
                            static_cast<int>(machine.index(operands[0])));
  };
  machine.copy(memrefAt(operands[1]), memrefAt(operands[2]));
  return Values();
}

/// Returns the op of the math dialect that a function of libm computes, or nothing.
std::string mathOpOf(llvm::StringRef function, const ElementType& type) {
  if (type.bits < 32 || (type.bits == 32 && !function.consume_back("f")))
    return {};
  const std::string name = "math." + (function == "fabs"  ? "absf"
                                      : function == "pow" ? "powf"
                                                          : function.str());
  return formulas().contains(name) ? name : "";
}

} // namespace

Values executeCall(Machine& machine, mlir::Operation* op, mlir::FlatSymbolRefAttr name,
                   mlir::ValueRange operands) {
  auto callee =
      name ? machine.symbols.lookupNearestSymbolFrom<mlir::FunctionOpInterface>(op, name) : nullptr;
  if (!callee || callee.getNumArguments() != operands.size())
    machine.lacks("of a pointer, or with variable arguments");
  if (!callee.isExternal())
    return machine.call(callee, machine[operands]);
  if (const auto results = callMemoryFunction(machine, name.getValue(), operands);
      results && results->size() == op->getNumResults())
    return *results;
  if (op->getNumResults() == 0 && callPrinter(machine, toQString(name.getValue()), operands))
    return {};
  const mlir::Type type = op->getNumResults() == 1 ? op->getResult(0).getType() : nullptr;
  const bool isOfReals =
      type && type.isFloat() && !operands.empty() && operands.size() <= 3 &&
      llvm::all_of(operands.getTypes(), [&](mlir::Type own) { return own == type; });
  const std::string math = isOfReals ? mathOpOf(name.getValue(), elementTypeIn(type)) : "";
  if (math.empty())
    machine.lacks("of @" + toQString(name.getValue()));
  const auto numbers = llvm::map_to_vector<3>(
      operands, [&](mlir::Value operand) { return machine[operand].scalar; });
  return {Value{applyFormula(machine, math, elementTypeIn(type), numbers)}};
}

} // namespace passlens::interpreter
