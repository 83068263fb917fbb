#include "core/model/tensor/inputs.h"

#include "core/model/common/words.h"
#include "core/model/tensor/npy.h"

#include <bit>
#include <cmath>

namespace passlens {
namespace {

constexpr int edgeCount = 8;

/// SplitMix64. The standard library's distributions differ from one implementation to another,
/// and a seed must give the same inputs everywhere.
class Dice {
public:
  Dice(quint64 seed, quint64 stream) : state_(seed) { state_ = next() ^ stream; }

  double between(double low, double high) {
    return low + ((high - low) * static_cast<double>(next() >> 11) * 0x1p-53);
  }
  qint64 below(qint64 count) { return static_cast<qint64>(next() % std::max<qint64>(count, 1)); }

private:
  quint64 next() {
    quint64 bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  quint64 state_;
};

Tensor filled(const ElementType& type, const Shape& shape, const auto& realAt,
              const auto& integerAt) {
  Tensor tensor = Tensor::make(type, shape);
  for (qint64 index = 0, count = tensor.count(); index < count; ++index)
    type.isFloat() ? tensor.setReal(index, realAt(index))
                   : tensor.setInteger(index, integerAt(index));
  return tensor;
}

qint64 randomInteger(const ElementType& type, Dice& dice) {
  return type.bits <= 8 ? dice.below(256) : 1 + dice.below(7);
}

/// Every magnitude is as likely as another, so that large integers do not crowd out the rest.
qint64 wideInteger(const ElementType& type, Dice& dice) {
  const qint64 magnitude = dice.below(qint64{2} << dice.below(std::min(type.bits - 1, 62)));
  return dice.below(2) == 0 ? magnitude : -magnitude;
}

Tensor randomFor(const Parameter& parameter, RandomRound round, Dice& dice) {
  const ElementType& type = parameter.type;
  const bool isSmall = round == RandomRound::SmallValues;
  const bool isPositive = isSmall || parameter.use == Parameter::Use::PowerBase;
  return filled(
      type, parameter.likelyShape,
      [&](qint64) { return dice.between(isPositive ? 0.01 : -1, isSmall ? 0.1 : 1); },
      [&](qint64) {
        return round == RandomRound::ZeroIntegers                    ? 0
               : isSmall                                             ? dice.below(2)
               : round == RandomRound::WideIntegers && type.bits > 8 ? wideInteger(type, dice)
                                                                     : randomInteger(type, dice);
      });
}

Tensor indicesFor(const Parameter& parameter, Dice& dice) {
  const qint64 start = dice.below(parameter.bound);
  return filled(
      parameter.type, parameter.likelyShape, [](qint64) { return 0.0; },
      [&](qint64 index) {
        return parameter.use == Parameter::Use::Index
                   ? dice.below(parameter.bound)
                   : (start + index) % std::max<qint64>(parameter.bound, 1);
      });
}

Tensor madeUp(const Parameter& parameter, const InputChoice& choice, int number) {
  const ElementType& type = parameter.type;
  const Shape& shape = parameter.likelyShape;
  Dice dice(choice.seed, number + (static_cast<quint64>(choice.round) << 32));
  const bool isIndex = !type.isFloat() && (parameter.use == Parameter::Use::Index ||
                                           parameter.use == Parameter::Use::DistinctIndex);
  if (choice.preset == InputPreset::Zeros || choice.preset == InputPreset::Ones) {
    const auto constant = [isOne = choice.preset == InputPreset::Ones](qint64) {
      return isOne ? 1 : 0;
    };
    return filled(type, shape, constant, constant);
  }
  if (isIndex)
    return indicesFor(parameter, dice);
  if (choice.preset == InputPreset::Ramp)
    return filled(
        type, shape, [](qint64 index) { return static_cast<double>(index); }, std::identity());
  if (choice.preset == InputPreset::Random)
    return randomFor(parameter, choice.randomRound(), dice);

  // Each further argument shifts the cycle differently, so that every value meets every other.
  const auto edgeAt = [&](qint64 index) {
    return choice.round > 0 ? choice.round - 1 : (index + (index / edgeCount * number)) % edgeCount;
  };
  const double tiny = type.isFloat() ? type.leastNormal() / 2 : 0;
  const std::array<double, edgeCount> reals{NAN, -HUGE_VAL, HUGE_VAL, 0.0, -0.0, tiny, -tiny, 1};
  const std::array<qint64, edgeCount> integers{type.least(),     type.greatest(),     0, -1, 1,
                                               type.least() + 1, type.greatest() - 1, 2};
  return filled(
      type, shape, [&](qint64 index) { return reals[edgeAt(index)]; },
      [&](qint64 index) { return integers[edgeAt(index)]; });
}

QString needOf(const Parameter& parameter) {
  return parameter.shape ? typeTextOf(*parameter.shape, parameter.type)
                         : "*x" + parameter.type.name();
}

/// Whether an element keeps its value, but for the rounding of a float.
bool survives(const Tensor& given, const Tensor& taken, qint64 index) {
  if (given.type.isFloat())
    return std::isfinite(given.real(index))
               ? std::isfinite(taken.real(index))
               : std::isnan(given.real(index)) || given.real(index) == taken.real(index);
  // An unsigned integer is taken as the bit pattern of a signless one.
  if (given.type.kind == ElementType::Kind::Unsigned)
    return taken.type.fillsItsBytes() ||
           std::bit_cast<quint64>(given.integer(index)) >> taken.type.bits == 0;
  return given.integer(index) == taken.integer(index);
}

Result<Tensor> narrowed(const GivenInput& given, const Signature& signature, int number) {
  const Tensor& tensor = given.tensor;
  const Tensor taken = converted(tensor, signature.parameters[number].type);
  for (qint64 index = 0, count = tensor.type == taken.type ? 0 : tensor.count(); index < count;
       ++index)
    if (!survives(tensor, taken, index))
      return Error{QString("'%1' holds %2 at %3, which does not fit the %4 of argument %5 of @%6")
                       .arg(given.path, tensor.textAt(index),
                            textOf(positionOf(index, tensor.shape)), taken.type.name(),
                            QString::number(number), signature.entry)};
  return taken;
}

Result<Tensor> fitted(GivenInput given, const Signature& signature, int number) {
  const Parameter& parameter = signature.parameters[number];
  given.tensor = withRawBitsAs(given.tensor, parameter.type);
  const ElementType wanted = npyTypeOf(parameter.type);
  const ElementType& has = given.tensor.type;
  // MLIR's integers have no sign of their own.
  const bool fitsType =
      has == wanted || has == parameter.type ||
      (wanted.kind == ElementType::Kind::Integer && has == ElementType::integer(wanted.bits, true));
  const bool fitsShape = !parameter.shape || suits(given.tensor.shape, *parameter.shape);
  if (fitsType && fitsShape)
    return narrowed(given, signature, number);
  return Error{QString("argument %1 of @%2 needs %3%4, but '%5' holds %6")
                   .arg(QString::number(number), signature.entry, needOf(parameter),
                        fitsType ? "" : " (NumPy's " + numpyNameOf(wanted) + ')', given.path,
                        typeTextOf(given.tensor.shape, has))};
}

void jitter(Tensor& tensor, Dice dice) {
  const double reach = std::ldexp(4.0, -tensor.type.fractionBits);
  for (qint64 index = 0; tensor.type.isFloat() && index < tensor.count(); ++index)
    tensor.setReal(index, tensor.real(index) * dice.between(1 - reach, 1 + reach));
}

} // namespace

QStringList inputPresetNames() {
  return {"random", "zeros", "ones", "ramp", "edges"};
}

int InputChoice::roundCount() const {
  if (!given.isEmpty())
    return 1;
  return preset == InputPreset::Edges ? edgeCount + 1 : preset == InputPreset::Random ? 9 : 1;
}

RandomRound InputChoice::randomRound() const {
  // After a round of each kind come more draws of the first two.
  return static_cast<RandomRound>(round <= static_cast<int>(RandomRound::ZeroIntegers) ? round
                                                                                       : round % 2);
}

QString InputChoice::description() const {
  static const QStringList rounds{"mixed",
                                  "all NaN, or the least integer",
                                  "all -inf, or the greatest integer",
                                  "all inf, or 0",
                                  "all 0, or -1",
                                  "all -0, or 1",
                                  "all subnormal, or the least integer but one",
                                  "all negative subnormal, or the greatest integer but one",
                                  "all 1, or 2"};
  if (!given.isEmpty())
    return "the given inputs";
  return QStringList{QString("random inputs (seed %1%2)")
                         .arg(seed)
                         .arg(QStringList{"", ", wide integers", ", small values",
                                          ", integers 0"}[static_cast<int>(randomRound())] +
                              (round > static_cast<int>(RandomRound::ZeroIntegers)
                                   ? QString(", round %1").arg(round + 1)
                                   : "")),
                     "zeros", "ones", "a ramp",
                     "edge values (" + rounds.value(round) + ')'}[static_cast<int>(preset)];
}

Result<QList<Tensor>> inputsFor(const Signature& signature, const InputChoice& choice) {
  const QList<Parameter>& parameters = signature.parameters;
  if (const qsizetype count = choice.given.size(); count > 0 && count != parameters.size())
    return Error{
        QString("@%1 takes %2, not %3: ")
            .arg(signature.entry, counted(parameters.size(), "input"), QString::number(count)) +
        (count < parameters.size()
             ? QString("argument %1 needs %2").arg(count).arg(needOf(parameters[count]))
             : QString("there is no argument for '%1'").arg(choice.given[parameters.size()].path))};
  QList<Tensor> inputs;
  for (int number = 0; number < parameters.size(); ++number) {
    auto input = choice.given.isEmpty() ? madeUp(parameters[number], choice, number)
                                        : fitted(choice.given[number], signature, number);
    if (!input)
      return input.error();
    if (choice.isJittered)
      jitter(*input, {~choice.seed, static_cast<quint64>(number)});
    inputs += std::move(*input);
  }
  return inputs;
}

Tensor withRawBitsAs(Tensor tensor, const ElementType& type) {
  if (tensor.type.kind == ElementType::Kind::Raw && tensor.type.bits == type.bits &&
      type.isFloat() && npyTypeOf(type) != type)
    tensor.type = type;
  return tensor;
}

Tensor madeUpWeights(const ElementType& type, const Shape& shape, const QString& name,
                     quint64 seed) {
  // All elided constants of one type are one attribute to MLIR, which merges them. So nothing but
  // the name and the size may tell one from another.
  quint64 stream = countOf(shape);
  for (const QChar letter : name)
    stream = (stream * 131) + letter.unicode();
  Dice dice(seed, ~stream);
  const qint64 longest = shape.isEmpty() ? 1 : std::max<qint64>(1, std::ranges::max(shape));
  // A vector may be a variance, which must be positive.
  const bool isVector = countOf(shape) <= longest;
  const double reach = isVector ? 1
                                : std::sqrt(3.0 * static_cast<double>(shape.first()) /
                                            static_cast<double>(countOf(shape)));
  return filled(
      type, shape, [&](qint64) { return dice.between(isVector ? 0.25 : -reach, reach); },
      [&](qint64) { return randomInteger(type, dice); });
}

} // namespace passlens
