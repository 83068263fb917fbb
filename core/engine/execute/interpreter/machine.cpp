#include "core/engine/execute/interpreter/machine.h"

#include "core/engine/execute/failure.h"
#include "core/engine/execute/interpreter/complex_ops.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/IR/TypeUtilities.h>

namespace passlens::interpreter {
namespace {

constexpr int mostCallDepth = 2000;

bool isSupported(mlir::Type type) {
  if (const auto array = mlir::dyn_cast<mlir::LLVM::LLVMArrayType>(type))
    return isSupported(array.getElementType());
  if (const auto record = mlir::dyn_cast<mlir::LLVM::LLVMStructType>(type))
    return llvm::all_of(record.getBody(), isSupported);
  const auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  const auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  if ((vector && vector.isScalable()) || (tensor && tensor.getEncoding()) ||
      (memref && !memref.isStrided()))
    return false;
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  if (const auto complex = mlir::dyn_cast<mlir::ComplexType>(element))
    return mlir::isa<mlir::FloatType>(complex.getElementType()) &&
           elementTypeOf(complex.getElementType());
  return mlir::isa<mlir::VectorType>(element)
             ? memref && isSupported(element)
             : mlir::isa<mlir::LLVM::LLVMPointerType, mlir::FunctionType>(element) ||
                   elementTypeOf(type);
}

/// A memref of vectors is held as one of numbers with more dimensions, which only these ops know.
bool mayHoldVectors(mlir::Operation* op) {
  return op->getNumRegions() > 0 ||
         llvm::is_contained({"memref.alloc", "memref.alloca", "memref.dealloc", "memref.load",
                             "memref.store", "vector.type_cast", "func.call"},
                            op->getName().getStringRef());
}

} // namespace

ElementType elementTypeIn(mlir::Type type) {
  return elementTypeOf(mlir::getElementTypeOrSelf(type)).value_or(ElementType::integer(64));
}

Handler Machine::handlerOf(mlir::Operation* op) const {
  static const Handlers all = [] {
    Handlers handlers;
    for (const auto add : {addScalarOps, addControlOps, addTensorOps, addMemrefOps, addVectorOps,
                           addLinalgOps, addComplexOps, addLlvmOps, addCasts})
      add(handlers);
    return handlers;
  }();
  for (const mlir::TypeRange types :
       {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())})
    for (const mlir::Type type : types)
      if (!isSupported(type) ||
          (mlir::isa<mlir::VectorType>(mlir::getElementTypeOrSelf(type)) && !mayHoldVectors(op)))
        lacks("on " + passlens::printed(type));
  const llvm::StringRef name = op->getName().getStringRef();
  if (const auto maker = all.makersByName.find(name); maker != all.makersByName.end())
    return maker->second(op);
  if (const auto named = all.byName.find(name); named != all.byName.end())
    return named->second;
  return mlir::isa<mlir::linalg::LinalgOp>(op) ? executeLinalgOp : executeTosaOp;
}

Scalar Machine::traced(Scalar number) {
  if (!number.isDefined() && number.bits == 0 && op_)
    number.bits = origins_.insert(op_);
  return number;
}

void Machine::assign(mlir::Value name, Value&& value) {
  Value& held = frame_[name];
  // Most values are numbers, which need only their own bytes to be copied.
  if (!value.storage && !held.storage)
    held.scalar = value.scalar;
  else
    held = std::move(value);
}

void Machine::execute(mlir::Operation* op) {
  const llvm::SaveAndRestore executing(op_, op);
  charge(1);
  Handler& handler = handlers_[op];
  if (!handler)
    handler = handlerOf(op);
  for (Observer* observer : observers)
    observer->before(*this, op);
  Values results = handler(*this, op);
  for (unsigned number = 0; Value& value : results) {
    value.scalar = traced(value.scalar);
    assign(op->getResult(number++), std::move(value));
  }
  for (Observer* observer : observers)
    observer->after(*this, op);
}

mlir::Block* Machine::successorOf(mlir::Operation* terminator, Values& operands) const {
  const auto caseOf = [&](auto choice, mlir::Value flag) {
    if (const auto cases = choice.getCaseValues())
      for (const auto [number, value] : llvm::enumerate(cases->template getValues<llvm::APInt>()))
        if (value.getSExtValue() == index(flag))
          return static_cast<unsigned>(number + 1);
    return 0U;
  };
  unsigned taken = 0;
  if (mlir::isa<mlir::cf::CondBranchOp, mlir::LLVM::CondBrOp>(terminator)) {
    taken = index(terminator->getOperand(0)) != 0 ? 0 : 1;
  } else if (auto choice = mlir::dyn_cast<mlir::cf::SwitchOp>(terminator)) {
    taken = caseOf(choice, choice.getFlag());
  } else if (auto lowered = mlir::dyn_cast<mlir::LLVM::SwitchOp>(terminator)) {
    taken = caseOf(lowered, lowered.getValue());
  } else if (!mlir::isa<mlir::cf::BranchOp, mlir::LLVM::BrOp>(terminator)) {
    if (terminator->getName().stripDialect() == "unreachable")
      undefined("is reached");
    if (terminator->getNumSuccessors() > 0 || mlir::isa<mlir::LLVM::ResumeOp>(terminator))
      lacks();
    operands = (*this)[terminator->getOperands()];
    return nullptr;
  }
  operands = (*this)[mlir::cast<mlir::BranchOpInterface>(terminator)
                         .getSuccessorOperands(taken)
                         .getForwardedOperands()];
  return terminator->getSuccessor(taken);
}

Values Machine::run(mlir::Region& region, Values arguments) {
  for (mlir::Block* block = &region.front(); block;) {
    for (unsigned number = 0; Value& value : arguments)
      assign(block->getArgument(number++), std::move(value));
    for (mlir::Operation& op : block->without_terminator())
      execute(&op);
    const llvm::SaveAndRestore executing(op_, &block->back());
    charge(1);
    for (Observer* observer : observers) {
      observer->before(*this, op_);
      observer->after(*this, op_);
    }
    block = successorOf(op_, arguments);
  }
  return arguments;
}

Values Machine::call(mlir::FunctionOpInterface function, Values arguments) {
  const llvm::SaveAndRestore deeper(callDepth_, callDepth_ + 1);
  if (callDepth_ > mostCallDepth)
    throw GiveUp{"its calls nest too deep for the interpreter"};
  const llvm::SaveAndRestore ordered(isReducing, false);
  llvm::DenseMap<mlir::Value, Value> callers;
  frame_.swap(callers);
  Values results = run(function.getFunctionBody(), std::move(arguments));
  frame_.swap(callers);
  return results;
}

Values Machine::operator[](mlir::ValueRange values) const {
  return llvm::map_to_vector<4>(values, [this](mlir::Value value) { return (*this)[value]; });
}

Value* Machine::find(mlir::Value value) {
  const auto found = frame_.find(value);
  return found == frame_.end() ? nullptr : &found->second;
}

uint64_t Machine::decisive(Scalar number) const {
  if (!number.isDefined())
    undefined(number.state == Definedness::Poison ? "depends on poison"
                                                  : "depends on unwritten memory");
  if (number.bound > 0)
    throw GiveUp{"rounding decides a branch or an address"};
  return number.bits;
}

int64_t Machine::index(mlir::OpFoldResult number) const {
  const auto value = mlir::dyn_cast<mlir::Value>(number);
  if (!value)
    return mlir::cast<mlir::IntegerAttr>(mlir::cast<mlir::Attribute>(number)).getInt();
  const Scalar scalar{decisive((*this)[value].scalar)};
  return value.getType().isIndex() ? static_cast<int64_t>(scalar.bits)
                                   : scalar.asSigned(elementTypeIn(value));
}

int64_t Machine::evaluate(mlir::AffineExpr expression, IndexRef dimensions,
                          IndexRef symbolValues) const {
  if (const auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expression))
    return dimensions[dimension.getPosition()];
  if (const auto symbol = mlir::dyn_cast<mlir::AffineSymbolExpr>(expression))
    return symbolValues[symbol.getPosition()];
  if (const auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expression))
    return constant.getValue();
  const auto binary = mlir::cast<mlir::AffineBinaryOpExpr>(expression);
  const int64_t left = evaluate(binary.getLHS(), dimensions, symbolValues);
  const int64_t right = evaluate(binary.getRHS(), dimensions, symbolValues);
  int64_t result = 0;
  const mlir::AffineExprKind kind = expression.getKind();
  if (kind == mlir::AffineExprKind::Add || kind == mlir::AffineExprKind::Mul) {
    if (kind == mlir::AffineExprKind::Add ? llvm::AddOverflow(left, right, result)
                                          : llvm::MulOverflow(left, right, result))
      undefined("overflows in an affine expression");
    return result;
  }
  if (right <= 0)
    undefined(QString("divides by %1 in an affine expression").arg(right));
  if (kind == mlir::AffineExprKind::Mod)
    return llvm::mod(left, right);
  return kind == mlir::AffineExprKind::FloorDiv ? llvm::divideFloorSigned(left, right)
                                                : llvm::divideCeilSigned(left, right);
}

Indices Machine::evaluate(mlir::AffineMap map, IndexRef operands) const {
  const IndexRef symbolValues = operands.drop_front(map.getNumDims());
  return llvm::map_to_vector<4>(map.getResults(), [&](mlir::AffineExpr result) {
    return evaluate(result, operands, symbolValues);
  });
}

Value Machine::make(IndexRef sizes, Scalar filler) {
  int64_t count = 1;
  for (const int64_t size : sizes) {
    if (size < 0)
      undefined("has the negative size " + QString::number(size));
    count = std::min(count * std::min(size, mostWork + 1), mostWork + 1);
  }
  charge(count);
  return {{},
          std::make_shared<Storage>(std::vector(count, traced(filler))),
          0,
          Indices(sizes),
          rowMajorStrides(sizes)};
}

Value Machine::make(IndexRef sizes, llvm::function_ref<Scalar(IndexRef)> elementAt) {
  Value made = make(sizes, Scalar());
  auto cell = made.storage->cells.begin();
  forEachPosition(sizes, [&](IndexRef position) { *cell++ = traced(elementAt(position)); });
  return made;
}

Value Machine::copyOf(const Value& value) {
  return make(value.sizes, [&](IndexRef position) { return read(value, position); });
}

Value Machine::constantOf(mlir::Attribute attribute, mlir::Type type) {
  const ElementType element = elementTypeIn(type);
  if (mlir::isa<mlir::ComplexType>(mlir::getElementTypeOrSelf(type)))
    return complexConstantOf(*this, attribute, type);
  if (const auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute))
    return {Scalar::ofInteger(element, integer.getValue().getZExtValue())};
  if (const auto real = mlir::dyn_cast<mlir::FloatAttr>(attribute))
    return {{real.getValue().bitcastToAPInt().getZExtValue()}};
  const mlir::DenseElementsAttr dense = denseFormOf(attribute);
  if (!dense)
    lacks("without dense values");
  charge(dense.getNumElements());
  return Value::of(tensorOf(dense, element));
}

Indices Machine::sizesOf(mlir::ShapedType type, mlir::ValueRange dynamicSizes) const {
  auto dynamic = dynamicSizes.begin();
  return llvm::map_to_vector<4>(type.getShape(),
                                [&](int64_t size) { return size < 0 ? index(*dynamic++) : size; });
}

int64_t Machine::checkedOffset(const Value& array, IndexRef position, const char* verb) const {
  if (array.storage->kind == Storage::Kind::Freed)
    undefined(verb + QString(" memory that has been freed"));
  if (!array.contains(position))
    undefined(QString("%1 at %2, which is out of range for the sizes %3")
                  .arg(verb, textOf(position), textOf(array.sizes)));
  const int64_t offset = array.offsetOf(position);
  if (offset < 0 || offset >= std::ssize(array.storage->cells))
    undefined(QString("%1 element %2 of a buffer of %3, which is out of range")
                  .arg(verb)
                  .arg(offset)
                  .arg(array.storage->cells.size()));
  return offset;
}

Scalar Machine::read(const Value& array, IndexRef position) const {
  return array.storage ? array.storage->cells[checkedOffset(array, position, "reads")]
                       : array.scalar;
}

void Machine::write(const Value& array, IndexRef position, Scalar element) const {
  if (array.storage->kind == Storage::Kind::Constant)
    undefined("writes to a constant");
  array.storage->cells[checkedOffset(array, position, "writes")] = element;
}

void Machine::copy(const Value& from, const Value& to) {
  if (from.sizes != to.sizes)
    undefined("copies the sizes " + textOf(from.sizes) + " to " + textOf(to.sizes));
  charge(from.count());
  forEachPosition(from.sizes,
                  [&](IndexRef position) { write(to, position, read(from, position)); });
}

CapturedValue Machine::capture(const Value& value, const ElementType& type) const {
  CapturedValue captured{.tensor =
                             Tensor::make(type, Shape(value.sizes.begin(), value.sizes.end()))};
  Tensor& tensor = captured.tensor;
  qint64 place = 0;
  forEachPosition(value.sizes, [&](IndexRef position) {
    const Scalar element = read(value, position);
    if (element.bound > 0 && captured.bounds.data.isEmpty())
      captured.bounds = Tensor::make(ElementType::ieee(32), tensor.shape);
    if (element.bound > 0)
      captured.bounds.setReal(place, element.bound);
    if (!element.isDefined()) {
      if (captured.definedness.isEmpty() && element.bits > 0 && element.bits <= origins_.size())
        std::tie(captured.subject, captured.opName) = std::pair(
            subjectIn(origins_[element.bits]->getLoc()), opNameOf(origins_[element.bits]));
      captured.definedness.resize(tensor.count(), static_cast<char>(Definedness::Defined));
      captured.definedness[place] = static_cast<char>(element.state);
    } else if (type.isFloat()) {
      std::memcpy(tensor.data.data() + (place * type.bytes()), &element.bits, type.bytes());
    } else {
      tensor.setInteger(place, static_cast<qint64>(element.bits));
    }
    ++place;
  });
  return captured;
}

void Machine::charge(int64_t work) {
  if (work > budget - work_)
    throw GiveUp(tooMuchWork);
  work_ += work;
}

void Machine::undefined(const QString& predicate) const {
  throw op_ ? undefinedAt(opNameOf(op_), subjectIn(op_->getLoc()), predicate)
            : undefinedAt("the function's caller", {}, predicate);
}

void Machine::lacks(const QString& form) const {
  throw GiveUp{
      ("the interpreter lacks " + (op_ ? opNameOf(op_) : "a cast") + ' ' + form).trimmed()};
}

} // namespace passlens::interpreter
