#include "core/engine/codegen/call_arguments.h"

#include "core/engine/codegen/tracked_heap.h"
#include "core/engine/execute/failure.h"
#include "core/engine/execute/strided_layout.h"
#include "core/engine/ir/tensors.h"

#include <bit>

namespace passlens {

AlignedBytes alignedCopyOf(QByteArrayView bytes, size_t alignment) {
  // LLVM pads the rows of a vector to a power of two, so a small argument gets room to spare.
  constexpr qsizetype mostPadded = 1 << 16;
  const size_t room = bytes.size() + std::min(bytes.size(), mostPadded) + 64;
  AlignedBytes copy =
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(room, "", llvm::Align(alignment));
  std::fill(std::ranges::copy(bytes, copy->getBufferStart()).out, copy->getBufferEnd(), 0);
  return copy;
}

CallArguments::CallArguments(mlir::TypeRange types, size_t loweredCount,
                             const QList<Tensor>& inputs) {
  for (const auto [index, type] : llvm::enumerate(types)) {
    const bool isInput = std::cmp_less(index, inputs.size());
    const auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
    if (!isInput && (!memref || !memref.hasStaticShape() || !elementTypeOf(memref)))
      throw failureOf("the function", {},
                      "has gained an argument that is no buffer of a known size");
    const Tensor input = isInput ? inputs[static_cast<qsizetype>(index)]
                                 : Tensor::make(*elementTypeOf(memref), *shapeOf(memref));
    if (mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(type))
      addBuffer(type, input, loweredCount == types.size(), isInput);
    else
      addBytes(input.data);
  }
  if (addresses_.size() != loweredCount || std::cmp_less(types.size(), inputs.size()))
    throw failureOf("the function", {}, "no longer has the arguments that it has in the file");
}

void CallArguments::addBytes(QByteArrayView bytes) {
  addresses_.push_back(storage_.emplace_back(alignedCopyOf(bytes))->getBufferStart());
}

void CallArguments::addBuffer(mlir::Type type, const Tensor& input, bool isBare, bool isInput) {
  std::optional layout = StridedLayout{0, stridesOf(input.shape), input.count()};
  if (const auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
      memref && !memref.getLayout().isIdentity())
    layout = layoutOf(memref, input.shape);
  if (!layout)
    throw failureOf("an argument", {},
                    "has a layout that is not strided, or has a negative stride");
  const QByteArray flat = laidOut(input, *layout).data;
  char* data = storage_.emplace_back(alignedCopyOf(flat))->getBufferStart();
  tracked_heap::protect(data);
  if (isInput)
    originals_.emplace_back(data, flat);

  const auto address = std::bit_cast<qint64>(data);
  Shape words = isBare ? Shape{address}
                       : Shape{address, address, layout->offset} + input.shape + layout->strides;
  const auto bytesOf = [](const qint64* first, qsizetype count) {
    return QByteArrayView(reinterpret_cast<const char*>(first), count * qsizetype{sizeof(qint64)});
  };
  if (!mlir::cast<mlir::ShapedType>(type).hasRank()) {
    const char* descriptor =
        storage_.emplace_back(alignedCopyOf(bytesOf(words.constData(), words.size())))
            ->getBufferStart();
    words = {input.shape.size(), std::bit_cast<qint64>(descriptor)};
  }
  for (const qint64& word : words)
    addBytes(bytesOf(&word, 1));
}

bool CallArguments::restore() {
  bool hasChanged = false;
  for (const auto& [data, original] : originals_) {
    if (std::memcmp(data, original.constData(), original.size()) != 0) {
      std::ranges::copy(original, data);
      hasChanged = true;
    }
  }
  return hasChanged;
}

} // namespace passlens
