#include "core/engine/execute/glue.h"

#include "core/engine/execute/program.h"
#include "core/engine/execute/strided_layout.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>

namespace passlens {

Glue::Glue(mlir::ModuleOp module, Runtime& runtime)
    : ImplicitLocOpBuilder(module.getLoc(), module.getContext()), module_(module),
      runtime_(runtime) {}

void Glue::moveBefore(mlir::Operation* op) {
  setInsertionPoint(op);
  setLoc(op->getLoc());
}

void Glue::moveAfter(mlir::Operation* op) {
  setInsertionPointAfter(op);
  setLoc(op->getLoc());
}

void Glue::declare(llvm::StringRef name, mlir::TypeRange inputs, mlir::TypeRange results) {
  if (!declared_.insert(name).second)
    return;
  auto top = mlir::OpBuilder::atBlockBegin(module_.getBody());
  auto function =
      mlir::func::FuncOp::create(top, module_.getLoc(), name, getFunctionType(inputs, results));
  function.setPrivate();
  if (results.empty()) {
    function->setAttr("llvm.emit_c_interface", getUnitAttr());
    runtime_.declareTransfer(name.str());
  }
}

mlir::Value Glue::word(qint64 number) {
  return mlir::arith::ConstantOp::create(*this, getI64IntegerAttr(number));
}

mlir::Value Glue::asWord(mlir::Value number) {
  if (number.getType().isIndex())
    return mlir::arith::IndexCastOp::create(*this, getI64Type(), number);
  if (number.getType().isFloat())
    number = mlir::arith::BitcastOp::create(
        *this, getIntegerType(number.getType().getIntOrFloatBitWidth()), number);
  return number.getType().isInteger(64) ? number
                                        : mlir::arith::ExtSIOp::create(*this, getI64Type(), number);
}

mlir::Value Glue::callTask(Runtime::Task task, mlir::ValueRange integers) {
  llvm::SmallVector<mlir::Value> arguments(4, word(runtime_.add(std::move(task))));
  for (const auto [index, integer] : llvm::enumerate(integers))
    arguments[index + 1] = asWord(integer);
  declare(Runtime::taskFunction, mlir::ValueRange(arguments).getTypes(), getI64Type());
  return mlir::func::CallOp::create(*this, Runtime::taskFunction, getI64Type(), arguments)
      .getResult(0);
}

void Glue::failIf(mlir::Value isWrong, mlir::Operation* op,
                  std::function<QString(const Runtime::Words&)> predicate,
                  mlir::ValueRange integers) {
  auto branch = mlir::scf::IfOp::create(*this, isWrong, false);
  const InsertionGuard guard(*this);
  setInsertionPointToStart(branch.thenBlock());
  callTask(
      [name = opNameOf(op), subject = subjectIn(op->getLoc()),
       predicate = std::move(predicate)](const Runtime::Words& words) -> qint64 {
        throw undefinedAt(name, subject, predicate(words));
      },
      integers);
}

void Glue::transfer(mlir::Value memref, std::function<void(const Buffer&)> use) {
  const auto type = mlir::cast<mlir::BaseMemRefType>(memref.getType());
  const auto unranked =
      mlir::UnrankedMemRefType::get(signless(type.getElementType()), type.getMemorySpace());
  const std::string name =
      "passlens_transfer_" + QString::fromLatin1(printed(unranked).toUtf8().toHex()).toStdString();
  declare(name, {getI64Type(), unranked}, {});
  const qint64 task = runtime_.add([use = std::move(use)](const Runtime::Words& words) {
    use(Buffer(words[0]));
    return 0;
  });
  mlir::func::CallOp::create(
      *this, name, mlir::TypeRange(),
      {word(task),
       type.hasRank() ? mlir::memref::CastOp::create(*this, unranked, memref) : memref});
}

void Glue::send(mlir::Value value, const Sink& sink) {
  const ElementType element = *elementTypeOf(value.getType());
  if (const auto tensor = mlir::dyn_cast<mlir::TensorType>(value.getType()))
    value = mlir::bufferization::ToBufferOp::create(
        *this, mlir::bufferization::getMemRefTypeWithFullyDynamicLayout(tensor), value,
        /*read_only=*/true);
  if (mlir::isa<mlir::BaseMemRefType>(value.getType()))
    return transfer(value, [element, sink](const Buffer& buffer) { sink(buffer.read(element)); });
  const bool isVector = mlir::isa<mlir::VectorType>(value.getType());
  for (qint64 index = 0; index < countOf(*shapeOf(value.getType())); ++index) {
    const Shape position = positionOf(index, *shapeOf(value.getType()));
    callTask(
        [element, sink](const Runtime::Words& words) {
          const ElementType pattern =
              element.isFloat() ? ElementType::integer(element.bits) : element;
          sink({element, {}, Tensor::of(pattern, {}, std::span(words).first(1)).data});
          return 0;
        },
        isVector
            ? mlir::vector::ExtractOp::create(*this, value, llvm::to_vector_of<int64_t>(position))
            : value);
  }
}

mlir::Value Glue::receive(mlir::RankedTensorType type, const Source& source) {
  llvm::SmallVector<mlir::Value> extents;
  for (int axis = 0; axis < type.getRank(); ++axis)
    if (type.isDynamicDim(axis))
      extents.push_back(mlir::arith::IndexCastOp::create(
          *this, getIndexType(),
          callTask([source, axis](const Runtime::Words&) { return source().shape[axis]; })));
  const mlir::Value memref = mlir::memref::AllocOp::create(
      *this, mlir::MemRefType::get(type.getShape(), signless(type.getElementType())), extents);
  transfer(memref, [source](const Buffer& buffer) { buffer.write(source()); });
  return mlir::bufferization::ToTensorOp::create(*this, type, memref, /*restrict=*/true,
                                                 /*writable=*/true);
}

mlir::Value Glue::referStrided(mlir::MemRefType type, const Tensor& known) {
  const std::optional<StridedLayout> layout = layoutOf(type, known.shape);
  if (!layout)
    throw failureOf("an argument", {},
                    "has a layout that is not strided, or has a negative stride");
  Tensor flat = laidOut(known, *layout);
  const auto sizes = llvm::to_vector_of<int64_t>(known.shape);
  const auto strides = llvm::to_vector_of<int64_t>(layout->strides);
  const auto view =
      mlir::MemRefType::get(sizes, signless(type.getElementType()),
                            mlir::StridedLayoutAttr::get(getContext(), layout->offset, strides));
  const mlir::Value buffer =
      refer(mlir::MemRefType::get({layout->span}, view.getElementType()), std::move(flat));
  return mlir::memref::CastOp::create(
      *this, type,
      mlir::memref::ReinterpretCastOp::create(*this, view, buffer, layout->offset, sizes, strides));
}

mlir::Value Glue::refer(mlir::Type type, Tensor known) {
  if (const auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
      memref && !memref.getLayout().isIdentity())
    return referStrided(memref, known);
  const mlir::Type element = signless(mlir::getElementTypeOrSelf(type));
  const auto stored = mlir::MemRefType::get(llvm::to_vector_of<int64_t>(known.shape), element);
  const bool isBuffer = mlir::isa<mlir::BaseMemRefType>(type);
  const std::string name = "passlens_value_" + std::to_string(runtime_.symbols().size());
  runtime_.provide(name, std::move(known.data), isBuffer);
  auto top = mlir::OpBuilder::atBlockBegin(module_.getBody());
  mlir::memref::GlobalOp::create(top, getLoc(), name, nullptr, stored, nullptr, false, nullptr);
  const mlir::Value memref = mlir::memref::GetGlobalOp::create(*this, stored, name);

  if (isBuffer)
    return mlir::memref::CastOp::create(*this, type, memref);
  if (mlir::isa<mlir::TensorType>(type))
    return mlir::tensor::CastOp::create(
        *this, type,
        mlir::bufferization::ToTensorOp::create(
            *this, mlir::RankedTensorType::get(stored.getShape(), element), memref, true, false));
  const auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  if (!vector)
    return mlir::memref::LoadOp::create(*this, memref);
  llvm::SmallVector<mlir::Value> elements;
  for (qint64 index = 0; index < countOf(known.shape); ++index)
    elements.push_back(mlir::memref::LoadOp::create(
        *this, memref, llvm::map_to_vector(positionOf(index, known.shape), [&](qint64 position) {
          return mlir::arith::ConstantIndexOp::create(*this, position).getResult();
        })));
  return mlir::vector::FromElementsOp::create(*this, vector, elements);
}

} // namespace passlens
