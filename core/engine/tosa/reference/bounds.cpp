// The precision requirements of version 1.0.2 of the specification. They are distances from the
// result in f64, which is why a value that was kept in a higher precision meets them too.

#include "core/engine/tosa/reference/bounds.h"

#include "core/engine/tosa/reference/dot_product_bounds.h"

#include <numbers>

namespace passlens::reference {
namespace {

/// One element of an op: its first two inputs, and its result in f64.
struct Element {
  const Executed& op;
  const ElementType& type;
  double x, y, result;

  double ulps(double count) const { return count * type.ulpAt(result); }
  /// The specification's calcAbsErrorBound.
  double scaled(double magnitude, double factor, double least = 0, double divisor = 1) const {
    return std::exp2(-type.fractionBits / divisor) *
           std::max(factor * std::max(std::abs(magnitude), type.leastNormal()), least);
  }
  double ofExp(double exponent) const {
    return (type.bits >= 32 ? 3 : 1) + (2 * std::abs(exponent));
  }
};

using Requirement = double (*)(const Element&);

double requirementOfPow(const Element& e) {
  const double exponent = e.y * std::log(e.x);
  const double ofProduct = e.scaled(exponent, 5.5, std::abs(0.55 * e.y));
  return e.x == 0 ? 0
                  : (e.result * std::expm1(ofProduct)) +
                        e.scaled(e.result, e.ofExp(exponent + ofProduct));
}

double requirementOfProduct(const Element& e) {
  const auto count = static_cast<double>(e.op.call[0].shape[e.op.call.axis()]);
  return std::max(std::abs(e.result), e.type.leastNormal()) *
         std::expm1(count * std::log1p(std::ldexp(0.5, -e.type.fractionBits)));
}

/// An op that is not listed only moves its elements, or is a dot product.
Requirement requirementOf(const QString& name) {
  // clang-format off
  static const auto table = std::to_array<std::pair<QString, Requirement>>({
      {"abs negate clamp maximum minimum max_pool2d reduce_max reduce_min", [](const Element&) { return 0.0; }},
      {"add sub mul ceil floor", [](const Element& e) { return e.ulps(0.5); }},
      {"cast", [](const Element& e) { return e.ulps(e.op.call[0].type.isFloat() ? 1 : 0.5); }},
      {"reciprocal", [](const Element& e) { return e.ulps(1); }},
      {"rsqrt", [](const Element& e) { return e.ulps(2); }},
      {"erf", [](const Element& e) { return e.ulps(5); }},
      {"exp", [](const Element& e) { return e.scaled(e.result, e.ofExp(e.x)); }},
      {"log", [](const Element& e) { return e.scaled(e.result, 5, 0.5); }},
      {"sigmoid", [](const Element& e) { return e.scaled(e.result, 2 * (1 + std::abs(e.x))); }},
      {"tanh", [](const Element& e) { return e.scaled(e.result, 4 * e.ofExp(e.x), 0.5); }},
      {"cos", [](const Element& e) { return e.scaled(1 + std::abs(e.x), 1, 0, 2); }},
      {"sin", [](const Element& e) { return std::max(e.scaled(e.x, 2, 0, 2), std::numbers::pi * e.type.leastNormal()); }},
      {"resize", [](const Element& e) { return std::max(e.scaled(e.x, 20), 0.006 * e.x); }},
      {"pow", requirementOfPow},
      {"reduce_product", requirementOfProduct},
  });
  // clang-format on
  const auto row = std::ranges::find_if(
      table, [&](const auto& entry) { return entry.first.split(' ').contains(name); });
  return row == table.end() ? nullptr : row->second;
}

/// Returns the element of an input that each element of the result is computed from.
Reals operandOfEach(const Executed& op, qsizetype input) {
  const Shape& shape = op.results[0].shape;
  if (op.name == "resize")
    return Reals(countOf(shape), largestMagnitudeOf(op.call[0].reals()));
  if (input >= op.call.inputs.size() ||
      (op.name != "pow" && (input > 0 || op.call[0].shape != shape)))
    return Reals(countOf(shape));
  const Tensor& tensor = op.call[input];
  Shape strides = stridesOf(tensor.shape);
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    strides[axis] = tensor.shape[axis] == 1 ? 0 : strides[axis];
  return gathered(tensor.type, tensor.data.constData(), stridedOffsets(shape, strides)).reals();
}

double distance(double one, double other) {
  return one == other || (std::isnan(one) && std::isnan(other)) ? 0
         : std::isnan(one - other)                              ? HUGE_VAL
                                                                : std::abs(one - other);
}

Tensor moved(const Tensor& tensor, const Reals& bounds, int direction) {
  Tensor result = tensor;
  const ElementType& type = tensor.type;
  for (qint64 index = 0; index < std::ssize(bounds); ++index) {
    const double number = tensor.real(index) + (direction * bounds[index]);
    if (bounds[index] > 0 && type.isFloat())
      result.setReal(index, std::isinf(bounds[index]) ? (direction < 0 ? NAN : 0) : number);
    else if (bounds[index] > 0)
      result.setInteger(index, static_cast<qint64>(std::clamp(
                                   number, static_cast<double>(type.least()),
                                   std::min(static_cast<double>(type.greatest()), 0x1p62))));
  }
  return result;
}

/// Moves one input at a time to each end of its bounds, and adds up what that does to the result.
Reals carriedByEnds(const Kernel& kernel, const Call& wide, const QList<Reals>& inputBounds,
                    const Reals& exact) {
  Reals carried(exact.size());
  for (qsizetype input = 0; input < inputBounds.size(); ++input) {
    if (inputBounds[input].empty())
      continue;
    Reals furthest(exact.size());
    for (const int direction : {-1, 1}) {
      Call call = wide;
      call.inputs[input] = moved(wide[input], inputBounds[input], direction);
      try {
        const Reals other = kernel(call)[0].reals();
        for (size_t index = 0; index < exact.size(); ++index)
          furthest[index] = std::max(furthest[index], distance(other[index], exact[index]));
      } catch (const Refusal&) {
        return Reals(exact.size(), HUGE_VAL);
      }
    }
    std::ranges::transform(carried, furthest, carried.begin(), std::plus());
  }
  return carried;
}

/// Another index wins if its element can pass the winner's.
Reals carriedByArgMax(const Call& wide, const Reals& bounds, const Reals& winners) {
  const qint64 extent = wide[0].shape[wide.axis()];
  const qint64 stride = stridesOf(wide[0].shape)[wide.axis()];
  Reals carried(winners.size());
  for (qint64 index = 0; !bounds.empty() && index < std::ssize(winners); ++index) {
    const auto placeOf = [&](qint64 step) {
      return ((((index / stride) * extent) + step) * stride) + (index % stride);
    };
    const qint64 winner = placeOf(static_cast<qint64>(winners[index]));
    for (qint64 step = 0; step < extent; ++step)
      if (const qint64 rival = placeOf(step);
          wide[0].real(winner) - wide[0].real(rival) < bounds[winner] + bounds[rival])
        carried[index] =
            std::max(carried[index], std::abs(static_cast<double>(step) - winners[index]));
  }
  return carried;
}

/// An op that computes may take a subnormal input for zero.
QList<Reals> withFlushing(const Executed& op) {
  QList<Reals> all = op.inputBounds;
  for (qsizetype input = 0; input < all.size(); ++input) {
    const Tensor& tensor = op.call[input];
    const double least =
        tensor.type.isFloat() && tensor.type.bits > 8 ? tensor.type.leastNormal() : 0;
    for (qint64 index = 0, count = least > 0 ? tensor.count() : 0; index < count; ++index) {
      if (const double size = std::abs(tensor.real(index)); size > 0 && size < least) {
        all[input].resize(count);
        all[input][index] += size;
      }
    }
  }
  return all;
}

Call widened(Call call) {
  for (Tensor& input : call.inputs)
    input = input.type.isFloat() ? converted(input, ElementType::ieee(64)) : input;
  call.resultType = call.resultType.isFloat() ? ElementType::ieee(64) : call.resultType;
  return call;
}

Reals ownBoundsOf(const Executed& op, Requirement requirement, const Reals& exact) {
  Reals own(exact.size());
  const Reals first = operandOfEach(op, 0);
  const Reals second = operandOfEach(op, 1);
  // The specification fixes what infinities and NaNs give.
  for (size_t index = 0; index < exact.size(); ++index)
    if (std::isfinite(exact[index]) && (std::isfinite(first[index]) || op.name == "resize"))
      own[index] = requirement({op, op.call.resultType, first[index], second[index], exact[index]});
  return own;
}

/// Adds the reference's own rounding, flushing to a zero of either sign, and overflow.
double finishedBound(const ElementType& type, double rounded, double exact, double own,
                     double carried) {
  double bound = distance(rounded, exact) + own + carried +
                 (carried > 0 ? type.ulpAt(std::abs(exact) + carried) : 0);
  if (std::abs(exact) - bound < type.leastNormal())
    bound = std::max({bound, type.bits > 8 ? std::abs(rounded) : 0, 0x1p-149});
  const bool mayOverflow =
      own + carried > 0 && std::abs(exact) + own + carried > type.greatestFinite();
  return mayOverflow ? HUGE_VAL : bound;
}

} // namespace

QList<Reals> boundsOf(const Executed& op) {
  const ElementType& type = op.call.resultType;
  const Requirement requirement = type.isFloat() ? requirementOf(op.name) : nullptr;
  const bool isDot = type.isFloat() && isDotProduct(op.name);
  const bool computes = requirement || isDot || !type.isFloat();
  const QList<Reals> inputBounds = computes ? withFlushing(op) : op.inputBounds;
  if (!requirement && !isDot && std::ranges::all_of(inputBounds, &Reals::empty))
    return {};

  const Kernel kernel = kernelNamed(op.name);
  const Call wide = widened(op.call);
  const Tensors results = kernel(wide);
  QList<Reals> all;
  for (qsizetype number = 0; number < results.size(); ++number) {
    const Reals exact = results[number].reals();
    const bool multiplies = isDot && op.name != "reduce_sum" && op.name != "avg_pool2d";
    Reals bounds = multiplies            ? carriedByDotProduct(op, wide, inputBounds)
                   : op.name == "argmax" ? carriedByArgMax(wide, inputBounds[0], exact)
                                         : carriedByEnds(kernel, wide, inputBounds, exact);
    if (requirement || isDot) {
      const Reals own =
          isDot ? dotProductBoundsOf(op, wide, number, exact) : ownBoundsOf(op, requirement, exact);
      const Reals rounded = op.results[number].reals();
      for (size_t index = 0; index < exact.size(); ++index)
        bounds[index] =
            finishedBound(type, rounded[index], exact[index], own[index], bounds[index]);
    }
    all += bounds;
  }
  return all;
}

} // namespace passlens::reference
