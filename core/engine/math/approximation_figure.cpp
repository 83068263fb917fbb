#include "core/engine/figures/formula.h"
#include "core/engine/figures/isolation.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/math/math.h"
#include "core/model/common/words.h"
#include "core/model/math/accuracy.h"

#include <mlir/IR/TypeUtilities.h>

namespace passlens {
namespace {

QString reasonToStay(mlir::Operation* op, const PassSpec& pass) {
  const QString function = toQString(op->getName().stripDialect());
  const mlir::Type type = op->getResult(0).getType();
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  const auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  if (Pipeline{.passes = {pass}}.exactFunctions().contains(function))
    return "The pass is told to leave " + function + " exact.";
  if (element.getIntOrFloatBitWidth() > 32)
    return "The polynomials have the precision of f32, and this is " + printed(element) + '.';
  if (function == "rsqrt" && !QStringList{"true", "1"}.contains(optionValue(pass.options, "avx2")))
    return "rsqrt is approximated only with the pass's option avx2.";
  if (function == "rsqrt" &&
      (!vector || vector.getRank() == 0 || vector.getShape().back() % 8 != 0))
    return "rsqrt is approximated only on vectors whose last extent is a multiple of eight.";
  return unknownRefusal;
}

QString formOf(mlir::Type type, mlir::Block& after) {
  const auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  QString form = !vector ? "It works on one " + printed(type) + '.'
                         : "It works on each lane of a " + printed(type) +
                               (vector.isScalable() ? ", however many the machine gives it." : ".");
  if (llvm::any_of(after,
                   [](mlir::Operation& op) { return op.getName().getStringRef() == "arith.extf"; }))
    form += " The input is widened to f32, and the result rounded back.";
  return form;
}

void gatherMathOps(mlir::Operation* op, OpList& found) {
  op->walk([&](mlir::Operation* inner) {
    if (inner->getName().getDialectNamespace() == "math" &&
        mathFunctionNamed(toQString(inner->getName().stripDialect())))
      found.insert(inner);
  });
}

Figure approximationFigureOf(mlir::Operation* mathOp, const Treatment& treatment) {
  const QString function = toQString(mathOp->getName().stripDialect());
  Figure figure{"approximation", "Approximation of math." + function, treatment.step};
  Isolation after(mathOp, [](mlir::OpOperand&) { return false; });
  if (!treatment.isRewritten || !after.run(treatment.pass)) {
    figure.heading("It was left alone.");
    figure.say(reasonToStay(mathOp, treatment.pass));
    return figure;
  }
  const auto ops = llvm::count_if(after.body().without_terminator(), [](mlir::Operation& op) {
    return op.getNumResults() != 1 || constantTextOf(op.getResult(0)).isEmpty();
  });
  figure.say(QString("It became %1. ").arg(counted(ops, "op")) +
             formOf(mathOp->getResult(0).getType(), after.body()) +
             " The Accuracy view plots the error.");
  const QStringList arguments =
      mathOp->getNumOperands() == 1 ? QStringList{"x"} : QStringList{"y", "x"};
  const auto nameOfArgument = [&](mlir::Value value) {
    return arguments.value(mlir::cast<mlir::BlockArgument>(value).getArgNumber());
  };
  figure.say(
      formulaOf(after.body(), {nameOfArgument, {}, {function + '(' + arguments.join(", ") + ')'}})
          .join('\n'),
      Paragraph::Role::Code);
  return figure;
}

} // namespace

const PassFigures approximationFigures{"approximate-math", "approximation", gatherMathOps,
                                       approximationFigureOf};

} // namespace passlens
