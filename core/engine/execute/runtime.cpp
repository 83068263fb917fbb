#include "core/engine/execute/runtime.h"

#include <mlir/ExecutionEngine/CRunnerUtils.h>

#include <bit>
#include <csetjmp>

namespace passlens {
namespace {

// These are globals, since compiled code has no pointer to its runtime and no unwind tables.
Runtime* running = nullptr;
std::jmp_buf wayOut;

} // namespace

Buffer::Buffer(qint64 unrankedDescriptor) {
  const DynamicMemRefType<char> memref(
      *std::bit_cast<const UnrankedMemRefType<char>*>(unrankedDescriptor));
  data_ = memref.data;
  offset_ = memref.offset;
  shape_ = Shape(memref.sizes, memref.sizes + memref.rank);
  strides_ = Shape(memref.strides, memref.strides + memref.rank);
}

Tensor Buffer::read(const ElementType& type) const {
  const char* start = data_ + (offset_ * type.bytes());
  const Tensor tensor =
      strides_ == stridesOf(shape_)
          ? Tensor{type, shape_, QByteArray(start, countOf(shape_) * type.bytes())}
          : gathered(type, start, stridedOffsets(shape_, strides_));
  // Compiled code leaves the bits beyond an element's own undefined.
  return type.fillsItsBytes() ? tensor : Tensor::of(type, shape_, tensor.integers());
}

void Buffer::write(const Tensor& tensor) const {
  std::ranges::copy(tensor.data, data_);
}

Runtime::Runtime() {
  symbols_[taskFunction] = reinterpret_cast<const void*>(&runTask);
}

qint64 Runtime::add(Task task) {
  tasks_.push_back(std::move(task));
  return std::ssize(tasks_) - 1;
}

void Runtime::provide(const std::string& symbol, QByteArray data, bool isWritable) {
  QByteArray& kept = globals_.emplace_back(std::move(data));
  symbols_[symbol] = isWritable ? kept.data() : kept.constData();
}

void Runtime::declareTransfer(const std::string& name) {
  const auto transfer =
      +[](qint64 number, qint64 descriptor) { runTask(number, descriptor, 0, 0); };
  symbols_["_mlir_ciface_" + name] = reinterpret_cast<const void*>(transfer);
}

qint64 Runtime::runTask(qint64 number, qint64 first, qint64 second, qint64 third) {
  try {
    return running->tasks_[number]({first, second, third});
  } catch (const ExecutionFailure& failure) {
    running->failure_ = failure;
  }
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): only compiled frames lie between.
  std::longjmp(wayOut, 1);
}

// UBSan looks for a signature in front of the function, which compiled code lacks.
__attribute__((no_sanitize("function"))) void Runtime::run(void (*entry)()) {
  running = this;
  if (setjmp(wayOut) == 0) // NOLINT(modernize-avoid-setjmp-longjmp)
    return entry();
  throw ExecutionFailure(*failure_);
}

} // namespace passlens
