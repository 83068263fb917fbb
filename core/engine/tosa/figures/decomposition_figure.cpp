#include "core/engine/figures/formula.h"
#include "core/engine/figures/grids.h"
#include "core/engine/figures/isolation.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/tosa/figures/element_trace.h"
#include "core/engine/tosa/tosa.h"

#include <mlir/Dialect/Tosa/IR/TosaOps.h>
#include <mlir/IR/Matchers.h>

#include <set>

namespace passlens {
namespace {

/// The row and column of a weight, and of the input element that it multiplies.
using Product = std::array<qint64, 4>;

QStringList obstaclesOf(mlir::tosa::TransposeConv2DOp op) {
  QStringList obstacles;
  const auto requireStatic = [&](const char* name, mlir::Value tensor, qsizetype from) {
    const auto shape = shapeOf(tensor.getType());
    if (!shape || std::ranges::any_of(shape->mid(from), [](qint64 extent) { return extent < 0; }))
      obstacles += QString("Its %1 is %2.").arg(name, printed(tensor.getType()));
  };
  requireStatic("input", op.getInput(), 1);
  requireStatic("weight", op.getWeight(), 0);
  requireStatic("bias", op.getBias(), 0);
  requireStatic("result", op.getOutput(), 1);
  if (!obstacles.isEmpty())
    obstacles += "The patterns need static shapes, but for the batch.";
  if (op.getStride() != llvm::ArrayRef<int64_t>{1, 1})
    for (const auto& [name, zero] :
         {std::pair("input", op.getInputZp()), {"weight", op.getWeightZp()}})
      if (!mlir::matchPattern(zero, mlir::m_Constant()))
        obstacles += QString("Its %1 zero point is no constant, and with a stride the %1 must be "
                             "padded with it.")
                         .arg(name);
  return obstacles;
}

QString sidesOf(qint64 top, qint64 bottom, qint64 left, qint64 right) {
  return QString("top %1, bottom %2, left %3, right %4").arg(top).arg(bottom).arg(left).arg(right);
}

/// Draws the first channel of the first image. Every cell is followed through the ops that the
/// pass made, so nothing here knows the decomposition's arithmetic.
class DecompositionFigure {
public:
  DecompositionFigure(mlir::tosa::TransposeConv2DOp op, Isolation& after,
                      mlir::tosa::Conv2DOp convolution, Figure& figure)
      : op_(op), convolution_(convolution), figure_(figure), kernel_(drawnShapeOf(op.getWeight())),
        input_(drawnShapeOf(op.getInput())), sums_(after.result()) {
    if (auto bias = sums_.getDefiningOp<mlir::tosa::AddOp>())
      sums_ = bias.getInput1();
  }

  void draw() {
    figure_.say(
        "Each input element x adds the kernel w, times itself, to the output. The same sums "
        "can be gathered by a plain convolution. One channel is drawn.");
    isStrided() ? drawPhases() : drawReversal();
    drawOutput();
  }

private:
  bool isStrided() { return phaseCount() > 1; }
  qint64 phaseCount() { return op_.getStride()[0] * op_.getStride()[1]; }
  static QString phaseName(qint64 phase) {
    return phase < 26 ? QString(QChar('A' + static_cast<int>(phase))) : QString::number(phase);
  }

  static Cell paddingCell() { return {"·", Ink::Padding}; }
  static Cell inputCell(qint64 row, qint64 column) {
    return {labelOf("x", {row, column}), Ink::Data, 0, labelOf("x", {row, column})};
  }
  Cell weightCell(qint64 row, qint64 column) {
    const auto stride = op_.getStride();
    return {labelOf("w", {row, column}), Ink::Phase,
            static_cast<int>((row % stride[0] * stride[1]) + (column % stride[1])),
            labelOf("w", {row, column})};
  }

  std::optional<Element> weightAt(qint64 channel, qint64 row, qint64 column) {
    return sourceOf({convolution_.getWeight(), {channel, row, column, 0}});
  }
  /// Traces an element of the convolution's input. The position includes the op's own padding.
  std::optional<Element> inputAt(qint64 row, qint64 column) {
    return sourceOf({convolution_.getInput(),
                     {0, row - convolution_.getPad()[0], column - convolution_.getPad()[2], 0}});
  }

  Grid kernelGrid() {
    return gridOf("Kernel", kernel_[1], kernel_[2],
                  [&](qint64 row, qint64 column) { return weightCell(row, column); });
  }

  Grid newKernelGrid(const QString& caption, qint64 channel) {
    const Shape shape = drawnShapeOf(convolution_.getWeight());
    return gridOf(caption, shape[1], shape[2], [&](qint64 row, qint64 column) {
      const auto weight = weightAt(channel, row, column);
      return weight ? weightCell(weight->position[1], weight->position[2]) : paddingCell();
    });
  }

  Grid paddedInputGrid() {
    const Shape shape = drawnShapeOf(convolution_.getInput());
    const auto pad = convolution_.getPad();
    return gridOf("Padded input", pad[0] + shape[1] + pad[1], pad[2] + shape[2] + pad[3],
                  [&](qint64 row, qint64 column) {
                    const auto input = inputAt(row, column);
                    return input ? inputCell(input->position[1], input->position[2])
                                 : paddingCell();
                  });
  }

  std::set<Product> productsOf(const std::optional<Element>& sum) {
    std::set<Product> products;
    const Shape shape = drawnShapeOf(convolution_.getWeight());
    for (qint64 tap = 0; sum && tap < shape[1] * shape[2]; ++tap) {
      const qint64 row = tap / shape[2];
      const qint64 column = tap % shape[2];
      const auto weight = weightAt(sum->position[3], row, column);
      const auto input = inputAt(sum->position[1] + row, sum->position[2] + column);
      if (weight && input && weight->position[0] == 0)
        products.insert(
            {weight->position[1], weight->position[2], input->position[1], input->position[2]});
    }
    return products;
  }

  /// Returns the products that the specification's TRANSPOSE_CONV2D sums for an output element.
  std::set<Product> specifiedProductsOf(qint64 row, qint64 column) {
    const auto pairsAlong = [&](size_t axis, qint64 index) {
      std::vector<std::pair<qint64, qint64>> pairs;
      const qint64 stride = op_.getStride()[axis];
      for (qint64 tap = 0; tap < kernel_[1 + axis]; ++tap)
        if (const qint64 scaled = index - op_.getOutPad()[2 * axis] - tap;
            scaled >= 0 && scaled % stride == 0 && scaled / stride < input_[1 + axis])
          pairs.emplace_back(tap, scaled / stride);
      return pairs;
    };
    std::set<Product> products;
    for (const auto& [weightRow, inputRow] : pairsAlong(0, row))
      for (const auto& [weightColumn, inputColumn] : pairsAlong(1, column))
        products.insert({weightRow, weightColumn, inputRow, inputColumn});
    return products;
  }

  Cell sumCell(const std::optional<Element>& sum, const QString& title, bool hasBias) {
    if (!sum)
      return {"b", Ink::Padding, 0, title, {}, title + " = bias"};
    const qint64 phase = sum->position[3] / kernel_[0];
    Cell cell{isStrided() ? labelOf(phaseName(phase), sum->position.mid(1, 2)) : title, Ink::Phase,
              static_cast<int>(phase), labelOf("sum", sum->position)};
    QStringList terms;
    for (const auto& [weightRow, weightColumn, row, column] : productsOf(sum)) {
      const QStringList factors{labelOf("w", {weightRow, weightColumn}),
                                labelOf("x", {row, column})};
      cell.sources += factors;
      terms += factors.join("·");
    }
    cell.formula = (title.isEmpty() ? cell.text : title) + " = " +
                   (terms.isEmpty() ? "0" : abridged(terms, " + ")) + (hasBias ? " + bias" : "");
    return cell;
  }

  /// Returns a sentence on how the nearest tosa.pad before `tensor` pads it, and with what.
  static QString fillerOf(mlir::Value tensor, const QString& name) {
    while (tensor.getDefiningOp() && !tensor.getDefiningOp<mlir::tosa::PadOp>())
      tensor = tensor.getDefiningOp()->getOperand(0);
    auto pad = tensor.getDefiningOp<mlir::tosa::PadOp>();
    if (!pad)
      return "The " + name + " needs no padding.";
    const Shape amounts = constantShapeOf(pad.getPadding());
    const QString filler = constantTextOf(pad.getPadConst());
    return QString("The %1 is padded (%2) with %3")
               .arg(name, sidesOf(amounts[2], amounts[3], amounts[4], amounts[5]), filler) +
           (filler == "0" ? "." : ", its zero point, which the convolution subtracts again.");
  }

  void drawReversal() {
    const auto pad = convolution_.getPad();
    figure_.heading("1. Reverse the kernel, and pad the input");
    figure_.say("To gather is to scatter backwards. Each side gets the kernel's size less 1, plus "
                "out_pad: " +
                sidesOf(pad[0], pad[1], pad[2], pad[3]) + '.');
    figure_.blocks += QList<Grid>{kernelGrid(), newKernelGrid("Reversed", 0), paddedInputGrid()};
    figure_.heading("2. One tosa.conv2d, with the bias");
  }

  void drawPhases() {
    constexpr qint64 mostPhases = 16;
    const qint64 phases = std::min(phaseCount(), mostPhases);
    figure_.heading(QString("1. Split the kernel into %1 phases").arg(phaseCount()));
    figure_.say("An output element meets only weights that are a stride apart. Each such set is "
                "reversed, and becomes an output channel. " +
                fillerOf(convolution_.getWeight(), "kernel"));
    const Shape phaseShape = drawnShapeOf(convolution_.getWeight());
    QList<Grid> kernels{gridOf("Padded kernel", phaseShape[1] * op_.getStride()[0],
                               phaseShape[2] * op_.getStride()[1], [&](qint64 row, qint64 column) {
                                 return row < kernel_[1] && column < kernel_[2]
                                            ? weightCell(row, column)
                                            : paddingCell();
                               })};
    QList<Grid> results{paddedInputGrid()};
    const Shape shape = drawnShapeOf(convolution_.getOutput());
    for (qint64 phase = 0; phase < phases; ++phase) {
      kernels += newKernelGrid(phaseName(phase), phase * kernel_[0]);
      results += gridOf(
          phaseName(phase), shape[1], shape[2],
          [&](qint64 row, qint64 column) {
            return sumCell(Element{convolution_.getOutput(), {0, row, column, phase * kernel_[0]}},
                           {}, false);
          },
          4);
    }
    figure_.blocks += kernels;
    figure_.heading("2. One tosa.conv2d makes all phases");
    figure_.say("It has stride 1 and no bias. " + fillerOf(convolution_.getInput(), "input"));
    figure_.blocks += results;
    drawInterleaving();
  }

  void drawInterleaving() {
    auto pad = sums_.getDefiningOp<mlir::tosa::PadOp>();
    const mlir::Value kept = pad ? pad.getInput1() : sums_;
    auto slice = kept.getDefiningOp<mlir::tosa::SliceOp>();
    const mlir::Value woven = slice ? slice.getInput1() : kept;
    const Shape whole = drawnShapeOf(woven);
    const Shape size = drawnShapeOf(kept);
    const Shape start = slice ? constantShapeOf(slice.getStart()) : Shape(4);
    const Shape added = pad ? constantShapeOf(pad.getPadding()) : Shape(8);
    figure_.heading("3. Interleave the phases");
    figure_.blocks +=
        QList<Grid>{gridOf("Interleaved", whole[1], whole[2], [&](qint64 row, qint64 column) {
          Cell cell = sumCell(sourceOf({woven, {0, row, column, 0}}), {}, false);
          if (row < start[1] || row >= start[1] + size[1] || column < start[2] ||
              column >= start[2] + size[2])
            cell.ink = Ink::Dropped;
          return cell;
        })};
    figure_.heading("4. Crop or pad, and add the bias");
    figure_.say(
        (size == whole ? QString("Nothing is cropped.")
                       : "Cropped: " +
                             sidesOf(start[1], whole[1] - start[1] - size[1], start[2],
                                     whole[2] - start[2] - size[2]) +
                             '.') +
        (pad ? " Padded with 0: " + sidesOf(added[2], added[3], added[4], added[5]) + '.' : "") +
        " The bias comes last, so that it reaches every element once.");
  }

  void drawOutput() {
    const Shape shape = drawnShapeOf(op_.getOutput());
    bool agrees = true;
    const Grid output = gridOf("Output", shape[1], shape[2], [&](qint64 row, qint64 column) {
      const auto sum = sourceOf({sums_, {0, row, column, 0}});
      Cell cell = sumCell(sum, labelOf("y", {row, column}), true);
      if (productsOf(sum) != specifiedProductsOf(row, column)) {
        cell.ink = Ink::Wrong;
        agrees = false;
      }
      return cell;
    });
    figure_.blocks +=
        QList<Grid>{gridOf("Input", input_[1], input_[2], inputCell, 6), kernelGrid(), output};
    if (mlir::getElementTypeOrSelf(op_.getOutput()).isInteger())
      figure_.say(QString("Each product is (w − %1)·(x − %2), with the zero points, which the "
                          "convolution keeps.")
                      .arg(constantTextOf(convolution_.getWeightZp(), "weight_zp"),
                           constantTextOf(convolution_.getInputZp(), "input_zp"))
                      .replace("− -", "+ "));
    figure_.judge(
        agrees, "Every output element drawn has the products that the specification gives it.",
        "The marked elements do not have the products that the specification gives them.");
  }

  mlir::tosa::TransposeConv2DOp op_;
  mlir::tosa::Conv2DOp convolution_;
  Figure& figure_;
  Shape kernel_;
  Shape input_;
  /// The result before the bias, if a separate tosa.add adds that.
  mlir::Value sums_;
};

void gatherTransposedConvolutions(mlir::Operation* op, OpList& found) {
  if (mlir::isa<mlir::tosa::TransposeConv2DOp>(op))
    found.insert(op);
}

Figure decompositionFigureOf(mlir::Operation* transposedConvolution, const Treatment& treatment) {
  Figure figure{"decomposition", "Decomposition of tosa.transpose_conv2d", treatment.step};
  auto op = mlir::cast<mlir::tosa::TransposeConv2DOp>(transposedConvolution);
  Isolation after(transposedConvolution,
                  [](mlir::OpOperand& use) { return use.getOperandNumber() > 2; });
  if (!treatment.isRewritten || !after.run(treatment.pass) ||
      after.body().getOps<mlir::tosa::Conv2DOp>().empty()) {
    figure.heading("It was left alone.");
    const QStringList obstacles = obstaclesOf(op);
    figure.say(obstacles.isEmpty() ? unknownRefusal : obstacles.join(' '));
    return figure;
  }
  // Each element that is drawn visits a whole kernel.
  constexpr qint64 mostWeights = 4096;
  if (countOf(drawnShapeOf(op.getWeight()).mid(1, 2)) > mostWeights)
    figure.say("It became a tosa.conv2d. A kernel of more than 4,096 weights is not drawn.");
  else
    DecompositionFigure(op, after, *after.body().getOps<mlir::tosa::Conv2DOp>().begin(), figure)
        .draw();
  return figure;
}

} // namespace

const PassFigures decompositionFigures{"tosa-optional-decompositions", "decomposition",
                                       gatherTransposedConvolutions, decompositionFigureOf};

} // namespace passlens
