#include "core/engine/tosa/reference/kernel.h"

#include <bit>

namespace passlens::reference {
namespace {

/// Returns the first `count` inputs, broadcast to one shape.
Tensors broadcast(const Call& call, qsizetype count) {
  Shape shape = call[0].shape;
  for (const Tensor& input : call.inputs.first(count))
    for (qsizetype axis = 0; axis < shape.size(); ++axis)
      shape[axis] = std::max(shape[axis], input.shape[axis]);
  Tensors stretched = call.inputs.first(count);
  for (Tensor& input : stretched) {
    Shape strides = stridesOf(input.shape);
    for (qsizetype axis = 0; axis < shape.size(); ++axis)
      strides[axis] = input.shape[axis] == 1 ? 0 : strides[axis];
    if (input.shape != shape)
      input = gathered(input.type, input.data.constData(), stridedOffsets(shape, strides));
  }
  return stretched;
}

/// `rule` takes `Count` numbers of type T, and gives a double, an integer or a bool.
template <class T, int Count>
Tensors mapped(const Call& call, const auto& rule) {
  const Tensors inputs = broadcast(call, Count);
  std::array<std::vector<T>, Count> numbers;
  for (int operand = 0; operand < Count; ++operand) {
    if constexpr (std::is_same_v<T, double>)
      numbers[operand] = inputs[operand].reals();
    else
      numbers[operand] = inputs[operand].integers();
  }
  const auto at = [&](size_t index) {
    return std::apply([&](const auto&... operand) { return rule(operand[index]...); }, numbers);
  };
  constexpr bool givesReals = std::is_floating_point_v<decltype(at(0))>;
  illegalIf(givesReals != call.resultType.isFloat() ||
                std::is_same_v<T, double> != call[Count - 1].type.isFloat(),
            "it is not defined for this element type");
  std::conditional_t<givesReals, Reals, Integers> results(numbers[0].size());
  for (size_t index = 0; index < results.size(); ++index)
    results[index] = at(index);
  return {Tensor::of(call.resultType, inputs[0].shape, results)};
}

template <int Count>
Tensors mappedEither(const Call& call, const auto& onReals, const auto& onIntegers) {
  return call[0].type.isFloat() ? mapped<double, Count>(call, onReals)
                                : mapped<qint64, Count>(call, onIntegers);
}

/// Returns the true value of an element of the first input's type. A qint64 cannot hold all ui64s.
__int128 widened(qint64 element, const Call& call) {
  return call[0].type.kind == ElementType::Kind::Unsigned ? __int128{static_cast<quint64>(element)}
                                                          : element;
}

template <class Rule>
Kernel arithmetic(Rule rule) {
  return [rule](const Call& call) {
    return mappedEither<2>(call, rule, [&](qint64 a, qint64 b) {
      return fitting(rule(widened(a, call), widened(b, call)), call.resultType);
    });
  };
}

template <class Rule>
Kernel comparison(Rule rule) {
  return [rule](const Call& call) {
    return mappedEither<2>(
        call, rule, [&](qint64 a, qint64 b) { return rule(widened(a, call), widened(b, call)); });
  };
}

Kernel extreme(bool isMaximum) {
  return [isMaximum](const Call& call) {
    const bool ignoresNan = call.is("nan_mode", "IGNORE");
    return arithmetic([=](auto a, auto b) { return extremeOf(a, b, isMaximum, ignoresNan); })(call);
  };
}

/// `rule` takes the value, the distance and the call.
template <class Rule>
Kernel shift(Rule rule) {
  return [rule](const Call& call) {
    return mapped<qint64, 2>(call, [&](qint64 value, qint64 distance) {
      if (distance < 0 || distance >= call[0].type.bits)
        unpredictable(
            QString("a shift by %1 is outside 0 to %2").arg(distance).arg(call[0].type.bits - 1));
      return rule(value, distance, call);
    });
  };
}

quint64 bitsOf(qint64 element, const Call& call) {
  return ElementType::integer(call[0].type.bits, true).wrapped(element);
}

Tensors multiply(const Call& call) {
  const qint64 distance = call[2].integer(0);
  if (distance < 0 || distance > 63 ||
      (distance > 0 && (call[0].type.isFloat() || call[0].type.bits < 32)))
    unpredictable(QString("it cannot shift %1 by %2").arg(call[0].type.name()).arg(distance));
  return mappedEither<2>(call, std::multiplies(), [&](qint64 a, qint64 b) {
    // Without a shift, the low bits are the result.
    const __int128 product = __int128{a} * b;
    return distance == 0
               ? static_cast<qint64>(product)
               : fitting((product + (qint64{1} << (distance - 1))) >> distance, call.resultType);
  });
}

Tensors divide(const Call& call) {
  return mapped<qint64, 2>(call, [&](qint64 dividend, qint64 divisor) {
    if (divisor == 0)
      unpredictable(QString("division by zero, of %1").arg(dividend));
    return fitting(widened(dividend, call) / widened(divisor, call), call.resultType);
  });
}

double power(double base, double exponent) {
  if (base < 0 || (base == 0 && exponent <= 0) || !std::isfinite(base) || !std::isfinite(exponent))
    unpredictable(QString("%1 to the power of %2 is outside its domain").arg(base).arg(exponent));
  return std::pow(base, exponent);
}

Tensors negate(const Call& call) {
  const ElementType& type = call.resultType;
  const ElementType accumulator = ElementType::integer(std::max(32, type.bits));
  return mappedEither<1>(
      call, std::negate(),
      [&, zeroPoints = type.isFloat() ? 0 : call[1].integer(0) + call[2].integer(0)](qint64 value) {
        return std::clamp(fitting(__int128{zeroPoints} - value, accumulator), type.least(),
                          type.greatest());
      });
}

Tensors clamp(const Call& call) {
  const QVariant low = call.attributes["min_val"];
  const QVariant high = call.attributes["max_val"];
  const auto between = [ignoresNan = call.is("nan_mode", "IGNORE")]<class T>(T least, T greatest) {
    return [=](T value) {
      return extremeOf(extremeOf(value, least, true, ignoresNan), greatest, false, ignoresNan);
    };
  };
  const ElementType type = call[0].type.isFloat() ? ElementType::integer(64) : call[0].type;
  return mappedEither<1>(call, between(low.toDouble(), high.toDouble()),
                         between(type.wrapped(low.toLongLong()), type.wrapped(high.toLongLong())));
}

Tensors select(const Call& call) {
  const Tensors inputs = broadcast(call, 3);
  Tensor result = inputs[2];
  const qint64 size = result.type.bytes();
  for (qint64 index = 0; index < result.count(); ++index)
    if (inputs[0].integer(index) != 0)
      std::copy_n(inputs[1].data.constData() + (index * size), size,
                  result.data.data() + (index * size));
  return {result};
}

Tensors lookUp(const Call& call) {
  const Integers table = call[1].integers();
  const bool isDirect = call[0].type.bits == 8;
  illegalIf(call[0].type.isFloat() || (!isDirect && call[0].type.bits != 16),
            "it is not defined for this element type");
  return mapped<qint64, 1>(call, [&, least = call[0].type.least()](qint64 value) {
    if (isDirect)
      return table[value - least];
    const qint64 entry = (value - least) >> 7;
    return (table[entry] * 128) +
           (fitting(table[entry + 1] - table[entry], ElementType::integer(16)) * (value & 127));
  });
}

void addFunctions(Kernels& kernels) {
  using Function = double (*)(double);
  for (const auto& [name, function] : std::initializer_list<std::pair<const char*, Function>>{
           {"ceil", std::ceil},
           {"cos", std::cos},
           {"erf", std::erf},
           {"exp", std::exp},
           {"floor", std::floor},
           {"log", std::log},
           {"sin", std::sin},
           {"tanh", std::tanh},
           {"reciprocal", [](double x) { return 1 / x; }},
           {"rsqrt", [](double x) { return 1 / std::sqrt(x); }},
           {"sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); }}})
    kernels[name] = [function](const Call& call) { return mapped<double, 1>(call, function); };
  kernels["pow"] = [](const Call& call) { return mapped<double, 2>(call, power); };
  kernels["abs"] = [](const Call& call) {
    return mappedEither<1>(
        call, [](double x) { return std::abs(x); },
        [&](qint64 x) {
          return fitting(std::max(widened(x, call), -widened(x, call)), call.resultType);
        });
  };
}

void addBitwise(Kernels& kernels) {
  // A boolean is an integer of one bit.
  for (const QString family : {"bitwise_", "logical_"}) {
    kernels[family + "and"] = [](const Call& call) {
      return mapped<qint64, 2>(call, std::bit_and());
    };
    kernels[family + "or"] = [](const Call& call) {
      return mapped<qint64, 2>(call, std::bit_or());
    };
    kernels[family + "xor"] = [](const Call& call) {
      return mapped<qint64, 2>(call, std::bit_xor());
    };
    kernels[family + "not"] = [](const Call& call) {
      return mapped<qint64, 1>(call, std::bit_not());
    };
  }
  kernels["clz"] = [](const Call& call) {
    return mapped<qint64, 1>(call, [&](qint64 x) {
      return call[0].type.bits - static_cast<int>(std::bit_width(bitsOf(x, call)));
    });
  };
  kernels["logical_left_shift"] =
      shift([](qint64 x, qint64 by, const Call& call) { return bitsOf(x, call) << by; });
  kernels["logical_right_shift"] =
      shift([](qint64 x, qint64 by, const Call& call) { return bitsOf(x, call) >> by; });
  kernels["arithmetic_right_shift"] = [](const Call& call) {
    return shift([rounds = call.flag("round")](qint64 x, qint64 by, const Call&) {
      return (x >> by) + (rounds && by > 0 ? (x >> (by - 1)) & 1 : 0);
    })(call);
  };
}

} // namespace

void addElementwise(Kernels& kernels) {
  addFunctions(kernels);
  addBitwise(kernels);
  kernels.insert(Kernels{{"add", arithmetic(std::plus())},
                         {"sub", arithmetic(std::minus())},
                         {"mul", multiply},
                         {"intdiv", divide},
                         {"maximum", extreme(true)},
                         {"minimum", extreme(false)},
                         {"negate", negate},
                         {"clamp", clamp},
                         {"equal", comparison(std::equal_to())},
                         {"greater", comparison(std::greater())},
                         {"greater_equal", comparison(std::greater_equal())},
                         {"select", select},
                         {"table", lookUp}});
  kernels["apply_scale"] = [](const Call& call) {
    return mapped<qint64, 3>(call, [&, roundsTwice = call.is("rounding_mode", "DOUBLE_ROUND")](
                                       qint64 value, qint64 multiplier, qint64 distance) {
      return static_cast<qint64>(scaledUnchecked(value, multiplier, distance, roundsTwice));
    });
  };
}

} // namespace passlens::reference
