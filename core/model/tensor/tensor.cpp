#include "core/model/tensor/tensor.h"

#include <QStringList>

#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>

namespace passlens {
namespace {

template <class T>
T load(const char* data, qint64 index) {
  T value;
  std::memcpy(&value, data + (index * sizeof(T)), sizeof(T));
  return value;
}

template <class T>
void store(char* data, qint64 index, T value) {
  std::memcpy(data + (index * sizeof(T)), &value, sizeof(T));
}

/// Calls `use` with an unsigned integer of the element's size.
decltype(auto) withWord(const ElementType& type, const auto& use) {
  switch (type.bytes()) {
  case 1:
    return use(quint8{});
  case 2:
    return use(quint16{});
  case 4:
    return use(quint32{});
  default:
    return use(quint64{});
  }
}

bool isF32(const ElementType& type) {
  return type == ElementType::ieee(32);
}

template <class Word>
void gather(char*& to, const char* source, qint64 base, std::span<const Integers> axes,
            Word filler) {
  for (const qint64 offset : axes.front()) {
    const qint64 index = base == outside || offset == outside ? outside : base + offset;
    if (axes.size() > 1) {
      gather(to, source, index, axes.subspan(1), filler);
    } else {
      store(to, 0, index == outside ? filler : load<Word>(source, index));
      to += sizeof(Word);
    }
  }
}

} // namespace

qint64 countOf(const Shape& shape) {
  qint64 count = 1;
  for (const qint64 extent : shape)
    if (__builtin_mul_overflow(count, extent, &count))
      return INT64_MAX;
  return count;
}

Shape stridesOf(const Shape& shape) {
  Shape strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), qint64{1}, std::multiplies());
  return strides;
}

Shape positionOf(qint64 index, const Shape& shape) {
  Shape position = stridesOf(shape);
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    position[axis] = index / position[axis] % shape[axis];
  return position;
}

bool suits(const Shape& actual, const Shape& declared) {
  return std::ranges::equal(actual, declared, [](qint64 extent, qint64 wanted) {
    return wanted < 0 || extent == wanted;
  });
}

QString textOf(const Shape& position) {
  QStringList numbers;
  for (const qint64 number : position)
    numbers += QString::number(number);
  return '[' + numbers.join(", ") + ']';
}

QString typeTextOf(const Shape& shape, const ElementType& type) {
  QString text;
  for (const qint64 extent : shape)
    text += (extent < 0 ? "?" : QString::number(extent)) + 'x';
  return text + type.name();
}

Tensor Tensor::make(ElementType type, const Shape& shape) {
  // The cap is more than can be allocated, but small enough not to overflow.
  return {type, shape, QByteArray(std::min(countOf(shape), qint64{1} << 50) * type.bytes(), 0)};
}

Tensor Tensor::of(ElementType type, const Shape& shape, std::span<const double> numbers) {
  Tensor tensor = make(type, shape);
  char* data = tensor.data.data();
  if (isF32(type))
    for (qint64 index = 0; index < std::ssize(numbers); ++index)
      store(data, index, static_cast<float>(numbers[index]));
  else
    for (qint64 index = 0; index < std::ssize(numbers); ++index)
      tensor.setReal(index, numbers[index]);
  return tensor;
}

Tensor Tensor::of(ElementType type, const Shape& shape, std::span<const qint64> numbers) {
  Tensor tensor = make(type, shape);
  withWord(type, [&, data = tensor.data.data()]<class Word>(Word) {
    for (qint64 index = 0; index < std::ssize(numbers); ++index)
      store(data, index, static_cast<Word>(type.wrapped(numbers[index])));
  });
  return tensor;
}

double Tensor::real(qint64 index) const {
  if (!type.isFloat())
    return type.kind == ElementType::Kind::Unsigned
               ? static_cast<double>(static_cast<quint64>(integer(index)))
               : static_cast<double>(integer(index));
  if (type.bits <= 16)
    return type.decode(type.bits == 8 ? load<quint8>(data.constData(), index)
                                      : load<quint16>(data.constData(), index));
  return type.bits == 32 ? load<float>(data.constData(), index)
                         : load<double>(data.constData(), index);
}

Reals Tensor::reals() const {
  Reals numbers(count());
  if (isF32(type))
    for (qint64 index = 0; index < std::ssize(numbers); ++index)
      numbers[index] = load<float>(data.constData(), index);
  else if (type.isFloat() || type.bits == 64)
    for (qint64 index = 0; index < std::ssize(numbers); ++index)
      numbers[index] = real(index);
  else
    std::ranges::copy(integers(), numbers.begin());
  return numbers;
}

qint64 Tensor::integer(qint64 index) const {
  return type.wrapped(withWord(type, [&]<class Word>(Word) {
    return static_cast<qint64>(load<Word>(data.constData(), index));
  }));
}

Integers Tensor::integers() const {
  Integers numbers(count());
  withWord(type, [&]<class Word>(Word) {
    for (qint64 index = 0; index < std::ssize(numbers); ++index)
      numbers[index] = type.wrapped(static_cast<qint64>(load<Word>(data.constData(), index)));
  });
  return numbers;
}

void Tensor::setReal(qint64 index, double number) {
  if (type.bits <= 16)
    withWord(type, [&]<class Word>(Word) {
      store(data.data(), index, static_cast<Word>(type.encode(number)));
    });
  else if (type.bits == 32)
    store(data.data(), index, static_cast<float>(number));
  else
    store(data.data(), index, number);
}

void Tensor::setInteger(qint64 index, qint64 number) {
  withWord(type, [&]<class Word>(Word) {
    store(data.data(), index, static_cast<Word>(type.wrapped(number)));
  });
}

QString Tensor::textAt(qint64 index) const {
  if (type.kind == ElementType::Kind::Bool)
    return integer(index) != 0 ? "true" : "false";
  if (!type.isFloat())
    return type.kind == ElementType::Kind::Unsigned
               ? QString::number(static_cast<quint64>(integer(index)))
               : QString::number(integer(index));
  const double number = real(index);
  if (std::isnan(number) || type.bits <= 16)
    return QString::number(number, 'g', 5);
  std::array<char, 32> digits{};
  const auto end = type.bits == 32
                       ? std::to_chars(digits.begin(), digits.end(), static_cast<float>(number))
                       : std::to_chars(digits.begin(), digits.end(), number);
  return QLatin1String(digits.data(), end.ptr);
}

Tensor converted(const Tensor& tensor, const ElementType& type) {
  if (type == tensor.type)
    return tensor;
  return type.isFloat() ? Tensor::of(type, tensor.shape, tensor.reals())
                        : Tensor::of(type, tensor.shape, tensor.integers());
}

Tensor gathered(ElementType type, const char* source, const AxisOffsets& offsets,
                const char* filler) {
  Shape shape;
  for (const Integers& axis : offsets)
    shape += std::ssize(axis);
  Tensor tensor = Tensor::make(type, shape);
  const AxisOffsets scalar{{0}};
  withWord(type, [&]<class Word>(Word) {
    char* to = tensor.data.data();
    gather(to, source, 0, std::span(offsets.empty() ? scalar : offsets),
           filler ? load<Word>(filler, 0) : Word());
  });
  return tensor;
}

AxisOffsets stridedOffsets(const Shape& shape, const Shape& strides) {
  AxisOffsets offsets;
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    for (qint64 position = 0; qint64& offset : offsets.emplace_back(shape[axis]))
      offset = position++ * strides[axis];
  return offsets;
}

} // namespace passlens
