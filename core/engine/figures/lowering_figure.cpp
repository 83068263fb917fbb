#include "core/engine/figures/formula.h"
#include "core/engine/figures/grids.h"
#include "core/engine/figures/pass_figures.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace passlens {
namespace {

class LoweringFigure {
public:
  LoweringFigure(mlir::linalg::LinalgOp op, mlir::AsmState& names, Figure& figure)
      : op_(op), names_(names), figure_(figure), extents_(op.getStaticLoopRanges()),
        kinds_(op.getIteratorTypesArray()) {
    for (int loop = 0; loop < std::ssize(kinds_); ++loop)
      loops_ += loop < 12 ? QString(QChar("ijklmnpqrstu"[loop])) : 'i' + QString::number(loop);
  }

  void draw() {
    drawLoops();
    figure_.heading("Operands");
    for (mlir::OpOperand& operand : op_->getOpOperands())
      figure_.say(elementOf(operand) + "  " + descriptionOf(operand), Paragraph::Role::Code);
    drawElements();
  }

private:
  bool reduces(qsizetype loop) const {
    return kinds_[loop] == mlir::utils::IteratorType::reduction;
  }

  QString nameOf(mlir::OpOperand& operand) {
    const int number = static_cast<int>(operand.getOperandNumber());
    const int inputs = static_cast<int>(op_.getNumDpsInputs());
    if (number >= inputs)
      return op_.getNumDpsInits() == 1 ? "out" : "out" + QString::number(number - inputs);
    return number < 8 ? QString(QChar('a' + number)) : "in" + QString::number(number);
  }

  /// Returns the operand with its indices, such as "a[i, 0]".
  QString elementOf(mlir::OpOperand& operand) {
    QStringList indices;
    for (const mlir::AffineExpr index : op_.getMatchingIndexingMap(&operand).getResults()) {
      QString text = printed(index);
      for (qsizetype loop = loops_.size() - 1; loop >= 0; --loop)
        text.replace('d' + QString::number(loop), loops_[loop]);
      indices += text;
    }
    return indices.isEmpty() ? nameOf(operand) : nameOf(operand) + '[' + indices.join(", ") + ']';
  }

  QString descriptionOf(mlir::OpOperand& operand) {
    QString text =
        passlens::nameOf(operand.get(), names_) + ": " + printed(operand.get().getType());
    QStringList unused;
    for (unsigned loop = 0; loop < extents_.size(); ++loop)
      if (extents_[loop] != 1 && !op_.getMatchingIndexingMap(&operand).isFunctionOfDim(loop))
        unused += loops_[loop];
    if (!unused.isEmpty())
      text += (op_.isDpsInput(&operand) ? ", broadcast along " : ", reduced along ") +
              unused.join(", ");
    if (auto fill = operand.get().getDefiningOp<mlir::linalg::FillOp>();
        fill && op_.isDpsInit(&operand))
      text +=
          ", starting from " + constantTextOf(fill.value(), passlens::nameOf(fill.value(), names_));
    return text;
  }

  void drawLoops() {
    const bool hasReduction = op_.getNumReductionLoops() > 0;
    figure_.say(loops_.isEmpty() ? "It has no loop, and computes one element."
                : hasReduction   ? "The rounds of a parallel loop are independent. Those of a "
                                   "reducing loop update the same element."
                                 : "Every loop is parallel: each element is computed on its own.");
    QStringList lines;
    for (qsizetype loop = 0; loop < loops_.size(); ++loop)
      lines += QString("for %1 < %2: %3")
                   .arg(loops_[loop], extents_[loop] < 0 ? "?" : QString::number(extents_[loop]),
                        reduces(loop) ? "reduces" : "parallel");
    FormulaNames names{[&](mlir::Value value) {
                         const auto argument = mlir::dyn_cast<mlir::BlockArgument>(value);
                         return argument && argument.getOwner() == op_.getBlock()
                                    ? elementOf(*op_.getMatchingOpOperand(argument))
                                    : passlens::nameOf(value, names_);
                       },
                       loops_};
    for (mlir::OpOperand& output : op_.getDpsInitsMutable())
      names.results += elementOf(output);
    for (const QString& line : formulaOf(*op_.getBlock(), names))
      lines += "  " + line;
    figure_.say(lines.join('\n'), Paragraph::Role::Code);
  }

  Shape positionIn(mlir::OpOperand& operand, const Shape& round) {
    const auto position = op_.getMatchingIndexingMap(&operand).compose(
        llvm::SmallVector<int64_t>(round.begin(), round.end()));
    return {position.begin(), position.end()};
  }

  QString cellNameOf(mlir::OpOperand& operand, const Shape& position) {
    return position.isEmpty() ? nameOf(operand) : nameOf(operand) + textOf(position);
  }

  /// Lists the input elements that an output cell reads, within the corner that is drawn.
  void addSources(Cell& cell, mlir::OpOperand& output, const Shape& position) {
    constexpr qint64 mostRounds = 256;
    const mlir::AffineMap map = op_.getMatchingIndexingMap(&output);
    Shape free;
    bool isAll = true;
    for (unsigned loop = 0; loop < extents_.size(); ++loop) {
      free += map.isFunctionOfDim(loop) ? 1
              : extents_[loop] < 0      ? cornerSide
                                        : std::min<qint64>(extents_[loop], cornerSide);
      isAll &= map.isFunctionOfDim(loop) || free.last() == extents_[loop];
    }
    for (qint64 count = 0; count < std::min(countOf(free), mostRounds); ++count) {
      Shape round = positionOf(count, free);
      for (const auto [index, place] : llvm::zip(map.getResults(), position))
        if (const auto loop = mlir::dyn_cast<mlir::AffineDimExpr>(index))
          round[loop.getPosition()] = place;
      for (mlir::OpOperand* input : op_.getDpsInputOperands())
        cell.sources += cellNameOf(*input, positionIn(*input, round));
    }
    cell.sources.removeDuplicates();
    cell.formula = cell.name + " is made from " +
                   abridged(isAll ? cell.sources : cell.sources + QStringList{"…"}, ", ");
  }

  /// Draws the last two axes longer than 1 as grids, for the first indices of the axis before.
  QList<Grid> gridsOf(mlir::OpOperand& operand) {
    Shape shape = shapeOf(operand.get().getType()).value_or(Shape());
    QList<qsizetype> axes;
    for (qsizetype axis = 0; axis < shape.size(); ++axis)
      if (shape[axis] != 1 || shape.size() <= 2)
        axes.prepend(axis);
    const auto extentAt = [&](qsizetype rank) {
      return rank >= axes.size() ? 1 : shape[axes[rank]] < 0 ? cornerSide : shape[axes[rank]];
    };
    QList<Grid> grids;
    for (qint64 layer = 0; layer < std::min<qint64>(extentAt(2), 3); ++layer) {
      const auto positionAt = [&](qint64 row, qint64 column) {
        Shape position(shape.size());
        for (const auto [axis, index] : llvm::zip(axes, Shape{column, row, layer}))
          position[axis] = index;
        return position;
      };
      QString caption = nameOf(operand);
      if (shape.size() > 2)
        caption += textOf(positionAt(-1, -1)).replace("-1", ":");
      grids += gridOf(
          caption, extentAt(1), extentAt(0),
          [&](qint64 row, qint64 column) {
            const Shape position = positionAt(row, column);
            Cell cell{labelOf({}, position), Ink::Phase,
                      static_cast<int>(operand.getOperandNumber()), cellNameOf(operand, position)};
            if (op_.isDpsInit(&operand))
              addSources(cell, operand, position);
            return cell;
          },
          cornerSide);
    }
    return grids;
  }

  void drawElements() {
    const auto isTraceable = [&](mlir::OpOperand& operand) {
      const mlir::AffineMap map = op_.getMatchingIndexingMap(&operand);
      // Evaluating a quotient could divide by zero.
      return map.getNumSymbols() == 0 &&
             llvm::all_of(map.getResults(),
                          [](mlir::AffineExpr index) { return index.isPureAffine(); }) &&
             (op_.isDpsInput(&operand) || map.isProjectedPermutation(/*allowZeroInResults=*/true));
    };
    constexpr unsigned mostOperands = 8;
    if (op_.getNumDpsInputs() == 0 || op_->getNumOperands() > mostOperands ||
        !llvm::all_of(op_->getOpOperands(), isTraceable))
      return;
    figure_.heading("Elements");
    QList<Grid> grids;
    for (mlir::OpOperand& operand : op_->getOpOperands())
      grids += gridsOf(operand);
    figure_.blocks += grids;
  }

  static constexpr qint64 cornerSide = 6;
  mlir::linalg::LinalgOp op_;
  mlir::AsmState& names_;
  Figure& figure_;
  llvm::SmallVector<int64_t> extents_;
  llvm::SmallVector<mlir::utils::IteratorType> kinds_;
  QStringList loops_;
};

} // namespace

Figure loweringFigureOf(mlir::Operation* op, mlir::AsmState& names) {
  Figure figure{"lowering",
                "The loops of " +
                    (op->getNumResults() > 0 ? nameOf(op->getResult(0), names) + " = " : "") +
                    opNameOf(op)};
  LoweringFigure(mlir::cast<mlir::linalg::LinalgOp>(op), names, figure).draw();
  return figure;
}

} // namespace passlens
