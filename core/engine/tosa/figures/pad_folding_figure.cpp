#include "core/engine/figures/isolation.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/tensor/tensor.h"

#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace passlens {
namespace {

/// One dimension of a slice of a pad. A dynamic number is negative until an example is chosen.
struct Stretch {
  enum Part { Source, Low, High, Offset, Size, PartCount };
  std::array<qint64, PartCount> numbers{};

  qint64 operator[](Part part) const { return numbers[part]; }
  qint64 padded() const { return numbers[Low] + numbers[Source] + numbers[High]; }
  qint64 end() const { return numbers[Offset] + numbers[Size]; }
  /// Returns how many elements of the slice lie between `from` and `to`.
  qint64 overlap(qint64 from, qint64 to) const {
    return std::max<qint64>(0, std::min(end(), to) - std::max(numbers[Offset], from));
  }
  qint64 inLow() const { return overlap(0, numbers[Low]); }
  qint64 inData() const { return overlap(numbers[Low], numbers[Low] + numbers[Source]); }
  qint64 inHigh() const { return overlap(numbers[Low] + numbers[Source], padded()); }
};

/// One dimension after the swap: a slice of the source, and then its padding.
struct Swapped {
  qint64 offset = 0;
  qint64 size = 0;
  qint64 low = 0;
  qint64 high = 0;
};

/// Picks small values for the dynamic numbers so that the slice fits. The slice misses the data if
/// `missesData`, and otherwise crosses the data and as many of the pads as it can.
Stretch exampleOf(const Stretch& stretch, bool missesData) {
  Shape tried{3, 2, 4, 1, 6, 0};
  for (const qint64 sum : {stretch[Stretch::Offset] + stretch[Stretch::Size],
                           stretch[Stretch::Low] + stretch[Stretch::Source]})
    tried += std::max<qint64>(0, sum);
  Shape choices;
  for (const qint64 number : stretch.numbers)
    choices += number < 0 ? tried.size() : 1;
  const auto merit = [&](const Stretch& example) {
    return std::tuple(example.end() <= example.padded(), example[Stretch::Size] > 0,
                      (example.inData() == 0) == missesData, example[Stretch::Source] > 0,
                      (example.inLow() > 0 ? 1 : 0) + (example.inHigh() > 0 ? 1 : 0));
  };
  std::optional<Stretch> best;
  for (qint64 count = 0; count < countOf(choices); ++count) {
    Stretch example = stretch;
    for (auto [number, choice] : llvm::zip(example.numbers, positionOf(count, choices)))
      number = number < 0 ? tried[choice] : number;
    if (!best || merit(example) > merit(*best))
      best = example;
  }
  return *best;
}

/// Executes the index arithmetic that the pass made, on one example.
class SwapReader {
public:
  SwapReader(llvm::DenseMap<mlir::Value, qint64> arguments, Shape source)
      : arguments_(std::move(arguments)), source_(std::move(source)) {}

  /// Returns nullopt if the result is only filled with the padding value.
  std::optional<std::vector<Swapped>> read(mlir::Value result) {
    std::vector<Swapped> dimensions;
    for (const qint64 extent : source_)
      dimensions.push_back({0, extent});
    while (mlir::Operation* op = result.getDefiningOp()) {
      if (mlir::isa<mlir::tensor::GenerateOp>(op))
        return std::nullopt;
      if (auto guard = mlir::dyn_cast<mlir::scf::IfOp>(op)) {
        result = (valueOf(guard.getCondition()) != 0 ? guard.thenYield() : guard.elseYield())
                     .getOperand(0);
        continue;
      }
      if (auto pad = mlir::dyn_cast<mlir::tensor::PadOp>(op))
        for (auto [dimension, low, high] :
             llvm::zip(dimensions, pad.getMixedLowPad(), pad.getMixedHighPad()))
          std::tie(dimension.low, dimension.high) = std::pair(valueOf(low), valueOf(high));
      if (auto slice = mlir::dyn_cast<mlir::tensor::ExtractSliceOp>(op);
          slice && !slice.getSource().getDefiningOp())
        for (auto [dimension, offset, size] :
             llvm::zip(dimensions, slice.getMixedOffsets(), slice.getMixedSizes()))
          std::tie(dimension.offset, dimension.size) = std::pair(valueOf(offset), valueOf(size));
      result = op->getOperand(0);
    }
    return dimensions;
  }

private:
  qint64 valueOf(mlir::OpFoldResult number) {
    if (const auto constant = mlir::getConstantIntValue(number))
      return *constant;
    const auto value = mlir::cast<mlir::Value>(number);
    mlir::Operation* op = value.getDefiningOp();
    if (!op)
      return arguments_.lookup(value);
    if (auto extent = mlir::dyn_cast<mlir::tensor::DimOp>(op))
      return source_[valueOf(extent.getIndex())];
    const auto operands =
        llvm::map_to_vector(op->getOperands(), [&](mlir::Value operand) -> mlir::Attribute {
          return mlir::IntegerAttr::get(operand.getType(), valueOf(operand));
        });
    // Folding may change an op, and another example will need this one.
    const mlir::OwningOpRef<mlir::Operation*> copy = op->clone();
    llvm::SmallVector<mlir::OpFoldResult> folded;
    return mlir::succeeded(copy.get()->fold(operands, folded)) && !folded.empty()
               ? valueOf(folded.front())
               : -1;
  }

  llvm::DenseMap<mlir::Value, qint64> arguments_;
  Shape source_;
};

QString placeOf(const Stretch& stretch) {
  QStringList parts;
  for (const auto& [count, name] : {std::pair(stretch.inLow(), "the low padding"),
                                    {stretch.inData(), "the data"},
                                    {stretch.inHigh(), "the high padding"}})
    if (count > 0)
      parts += name;
  if (parts.size() <= 1)
    return parts.isEmpty() ? "is empty" : "lies in " + parts.first();
  const QString last = parts.takeLast();
  return "lies across " + parts.join(", ") + " and " + last;
}

/// Returns three spans from `start` on: low padding, data and high padding.
QList<Span> paddedSpans(qint64 start, qint64 low, qint64 data, qint64 high, Ink ink) {
  QList<Span> spans;
  for (const auto& [length, part] :
       {std::pair(low, Ink::Padding), {data, ink}, {high, Ink::Padding}}) {
    spans += {static_cast<double>(start), static_cast<double>(start + length), part,
              QString::number(length)};
    start += length;
  }
  return spans;
}

Ruler rulerOf(const Stretch& before, const Swapped* after) {
  using enum Stretch::Part;
  Ruler ruler{static_cast<double>(std::max(before.padded(), before.end()))};
  ruler.tracks += {{QString("Before: pad %1 by %2 and %3,")
                        .arg(before[Source])
                        .arg(before[Low])
                        .arg(before[High])},
                   paddedSpans(0, before[Low], before[Source], before[High], Ink::Data)};
  ruler.tracks +=
      {{QString("then take %1 from %2.").arg(before[Size]).arg(before[Offset])},
       paddedSpans(before[Offset], before.inLow(), before.inData(), before.inHigh(), Ink::Chosen)};
  if (!after) {
    ruler.tracks += {{QString("After: fill %1.").arg(before[Size])},
                     paddedSpans(before[Offset], before[Size], 0, 0, Ink::Chosen)};
    return ruler;
  }
  ruler.tracks +=
      {{QString("After: take %1 from %2 of the source,").arg(after->size).arg(after->offset)},
       paddedSpans(before[Low], 0, before[Source], 0, Ink::Data) +
           paddedSpans(before[Low] + after->offset, 0, after->size, 0, Ink::Chosen)};
  ruler.tracks += {{QString("then pad by %1 and %2.").arg(after->low).arg(after->high)},
                   paddedSpans(before[Offset], after->low, after->size, after->high, Ink::Chosen)};
  return ruler;
}

bool takesTheSame(const Stretch& before, const Swapped& after) {
  return after.low + after.size + after.high == before[Stretch::Size] &&
         after.size == before.inData() &&
         (after.size == 0 ||
          (after.low == before.inLow() &&
           after.offset == before[Stretch::Offset] + after.low - before[Stretch::Low]));
}

class PadFoldingFigure {
public:
  /// The pass must not have run on `alone` yet.
  PadFoldingFigure(Isolation& alone, Figure& figure) : alone_(alone), figure_(figure) {
    auto slice = alone.result().getDefiningOp<mlir::tensor::ExtractSliceOp>();
    auto pad = slice.getSource().getDefiningOp<mlir::tensor::PadOp>();
    for (const auto [extent, low, high, offset, size] :
         llvm::zip(pad.getSourceType().getShape(), pad.getMixedLowPad(), pad.getMixedHighPad(),
                   slice.getMixedOffsets(), slice.getMixedSizes())) {
      Stretch& stretch = stretches_.emplace_back(Stretch{{std::max<qint64>(extent, -1)}});
      auto& values = arguments_.emplace_back();
      for (int part = Stretch::Low; const mlir::OpFoldResult number : {low, high, offset, size}) {
        stretch.numbers[part] = mlir::getConstantIntValue(number).value_or(-1);
        values[part++] =
            mlir::getConstantIntValue(number) ? nullptr : mlir::cast<mlir::Value>(number);
      }
    }
  }

  void draw() {
    const bool isDynamic = std::ranges::any_of(
        stretches_, [](const Stretch& stretch) { return std::ranges::min(stretch.numbers) < 0; });
    const bool isGuarded = !alone_.body().getOps<mlir::scf::IfOp>().empty();
    figure_.say("The slice now comes first, so that only what it keeps is padded.");
    if (!isDynamic)
      return drawExample(stretches_);
    figure_.say(QString("Some numbers are known only at run time, so these are examples. ") +
                (isGuarded ? "The guard, an scf.if, tests whether the slice misses the source."
                           : "There is no guard against a slice that misses the source."));
    std::vector<Stretch> example = stretches_;
    for (Stretch& stretch : example)
      stretch = exampleOf(stretch, false);
    drawExample(example);
    if (missesData(example))
      return;
    for (size_t dimension = 0; dimension < example.size(); ++dimension) {
      if (const Stretch missing = exampleOf(stretches_[dimension], true);
          missing.inData() == 0 && missing.end() <= missing.padded()) {
        example[dimension] = missing;
        figure_.heading("When the slice misses the source");
        return drawExample(example);
      }
    }
  }

private:
  static bool missesData(const std::vector<Stretch>& example) {
    return std::ranges::count(example, 0, &Stretch::inData) > 0;
  }

  void drawExample(const std::vector<Stretch>& example) {
    llvm::DenseMap<mlir::Value, qint64> arguments;
    Shape source;
    for (const auto& [stretch, values] : llvm::zip(example, arguments_)) {
      source += stretch[Stretch::Source];
      for (const auto& [number, value] : llvm::zip(stretch.numbers, values))
        if (value)
          arguments[value] = number;
    }
    const auto after = SwapReader(arguments, source).read(alone_.result());
    bool agrees = after || missesData(example);
    for (size_t dimension = 0; dimension < example.size(); ++dimension) {
      figure_.heading(
          QString("Dimension %1: the slice %2").arg(dimension).arg(placeOf(example[dimension])));
      figure_.blocks += rulerOf(example[dimension], after ? &after->at(dimension) : nullptr);
      agrees &= !after || takesTheSame(example[dimension], after->at(dimension));
    }
    if (!after)
      figure_.say("Nothing of the source is left, so a tensor.generate fills the result with the "
                  "padding value.");
    else if (missesData(example))
      figure_.say("Without the guard, an empty slice is taken and padded. That is valid, but not "
                  "every back end can handle a tensor without elements.");
    figure_.judge(agrees, "Both orders give the same elements.",
                  "The two orders give different elements.");
  }

  Isolation& alone_;
  Figure& figure_;
  std::vector<Stretch> stretches_;
  /// The value that gives each dynamic number of each dimension, except the source's extent.
  std::vector<std::array<mlir::Value, Stretch::PartCount>> arguments_;
};

void gatherSlicesOfPads(mlir::Operation* op, OpList& found) {
  if (mlir::isa<mlir::tensor::PadOp>(op))
    for (mlir::Operation* user : op->getUsers())
      if (mlir::isa<mlir::tensor::ExtractSliceOp>(user))
        found.insert(user);
  if (auto slice = mlir::dyn_cast<mlir::tensor::ExtractSliceOp>(op);
      slice && slice.getSource().getDefiningOp<mlir::tensor::PadOp>())
    found.insert(op);
}

Figure padFoldingFigureOf(mlir::Operation* sliceOfPad, const Treatment& treatment) {
  Figure figure{"pad-folding", "Swap of a slice and its pad", treatment.step};
  auto slice = mlir::cast<mlir::tensor::ExtractSliceOp>(sliceOfPad);
  auto pad = slice.getSource().getDefiningOp<mlir::tensor::PadOp>();
  Isolation alone({pad, slice}, [](mlir::OpOperand& use) {
    return !mlir::isa<mlir::TensorType>(use.get().getType());
  });
  PadFoldingFigure drawing(alone, figure);
  if (!treatment.isRewritten || !alone.run(treatment.pass)) {
    figure.heading("They were left alone.");
    figure.say(
        !slice.hasUnitStride() ? "The slice has a stride other than 1."
        : !pad.getConstantPaddingValue()
            ? "The padding value is computed inside the pad, and so may depend on its position."
            : unknownRefusal);
    return figure;
  }
  drawing.draw();
  if (const llvm::SmallBitVector dropped = slice.getDroppedDims(); dropped.any()) {
    QStringList dimensions;
    for (const unsigned dimension : dropped.set_bits())
      dimensions += QString::number(dimension);
    figure.say(QString("The slice also drops dimension %1. A pad keeps the rank, so a last "
                       "tensor.extract_slice does that, and gives %2.")
                   .arg(dimensions.join(" and "), printed(slice.getType())));
  }
  return figure;
}

} // namespace

const PassFigures padFoldingFigures{"swap-slice-of-pad", "pad-folding", gatherSlicesOfPads,
                                    padFoldingFigureOf};

} // namespace passlens
