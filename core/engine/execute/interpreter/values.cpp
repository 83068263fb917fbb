#include "core/engine/execute/interpreter/values.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>

namespace passlens::interpreter {

Scalar Scalar::ofInteger(const ElementType& type, uint64_t number) {
  return {number & llvm::maskTrailingOnes<uint64_t>(type.bits)};
}

Scalar Scalar::ofReal(const ElementType& type, double number) {
  if (type.bits == 64)
    return {std::bit_cast<uint64_t>(number)};
  return {type.bits == 32 ? std::bit_cast<uint32_t>(static_cast<float>(number))
                          : type.encode(number)};
}

int64_t Scalar::asSigned(const ElementType& type) const {
  return llvm::SignExtend64(bits, type.bits);
}

double Scalar::asReal(const ElementType& type) const {
  if (type.bits == 64)
    return std::bit_cast<double>(bits);
  return type.bits == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : type.decode(bits);
}

Scalar Scalar::within(double distance) const {
  return {bits, state,
          distance == 0        ? 0
          : distance < FLT_MAX ? std::nextafter(static_cast<float>(distance), HUGE_VALF)
                               : HUGE_VALF};
}

Value Value::of(const Tensor& tensor, const Reals& bounds) {
  const Indices sizes(tensor.shape.begin(), tensor.shape.end());
  Value value{{}, std::make_shared<Storage>(), 0, sizes, rowMajorStrides(sizes)};
  const int bytes = tensor.type.bytes();
  value.storage->cells.reserve(tensor.count());
  for (qint64 index = 0, count = tensor.count(); index < count; ++index) {
    uint64_t bits = 0;
    std::memcpy(&bits, tensor.data.constData() + (index * bytes), bytes);
    value.storage->cells.push_back(
        Scalar::ofInteger(tensor.type, bits).within(bounds.empty() ? 0 : bounds[index]));
  }
  return value;
}

int64_t Value::count() const {
  return llvm::product_of(sizes);
}

bool Value::contains(IndexRef position) const {
  return std::ranges::equal(position, sizes,
                            [](int64_t index, int64_t size) { return index >= 0 && index < size; });
}

int64_t Value::offsetOf(IndexRef position) const {
  // Unsigned, since a wild index may overflow.
  auto place = static_cast<uint64_t>(offset);
  for (const auto [index, stride] : llvm::zip(position, strides))
    place += static_cast<uint64_t>(index) * static_cast<uint64_t>(stride);
  return static_cast<int64_t>(place);
}

Indices rowMajorStrides(IndexRef sizes) {
  Indices strides(sizes.size(), 1);
  for (size_t axis = sizes.size(); axis > 1; --axis)
    strides[axis - 2] = strides[axis - 1] * sizes[axis - 1];
  return strides;
}

void forEachPosition(IndexRef sizes, llvm::function_ref<void(IndexRef)> visit) {
  if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return;
  Indices position(sizes.size(), 0);
  for (size_t axis = 1; axis > 0;) {
    visit(position);
    for (axis = sizes.size(); axis > 0 && ++position[axis - 1] == sizes[axis - 1]; --axis)
      position[axis - 1] = 0;
  }
}

QString textOf(IndexRef position) {
  return passlens::textOf(Shape(position.begin(), position.end()));
}

} // namespace passlens::interpreter
