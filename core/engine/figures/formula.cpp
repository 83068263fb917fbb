#include "core/engine/figures/formula.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

#include <QRegularExpression>

#include <map>

namespace passlens {
namespace {

/// The precedence of an expression, from lowest to highest.
enum class Binding { Loose, Sum, Product, Whole };

struct Expression {
  QString text;
  Binding binding = Binding::Whole;

  QString within(Binding outer) const { return binding < outer ? '(' + text + ')' : text; }
};

std::optional<Expression> operatorOf(mlir::Operation* op) {
  static const std::map<llvm::StringRef, Expression> arithmetic{
      {"addf", {"+", Binding::Sum}},      {"addi", {"+", Binding::Sum}},
      {"subf", {"-", Binding::Sum}},      {"subi", {"-", Binding::Sum}},
      {"mulf", {"*", Binding::Product}},  {"muli", {"*", Binding::Product}},
      {"divf", {"/", Binding::Product}},  {"divsi", {"/", Binding::Product}},
      {"remsi", {"%", Binding::Product}}, {"andi", {"&", Binding::Loose}},
      {"ori", {"|", Binding::Loose}},     {"xori", {"^", Binding::Loose}},
      {"shli", {"<<", Binding::Loose}},   {"shrsi", {">>", Binding::Loose}},
      {"add", {"+", Binding::Sum}},       {"sub", {"-", Binding::Sum}},
      {"mul", {"*", Binding::Product}},   {"remu", {"%", Binding::Product}}};
  // Unsigned and unordered comparisons differ from C's, so they keep their names.
  static const std::map<llvm::StringRef, QString> comparisons{
      {"eq", "=="},  {"oeq", "=="}, {"ne", "!="}, {"une", "!="}, {"slt", "<"},  {"olt", "<"},
      {"sle", "<="}, {"ole", "<="}, {"sgt", ">"}, {"ogt", ">"},  {"sge", ">="}, {"oge", ">="}};
  llvm::StringRef predicate;
  if (auto compare = mlir::dyn_cast<mlir::arith::CmpFOp>(op))
    predicate = stringifyEnum(compare.getPredicate());
  if (auto compare = mlir::dyn_cast<mlir::arith::CmpIOp>(op))
    predicate = stringifyEnum(compare.getPredicate());
  if (!predicate.empty())
    return Expression{comparisons.contains(predicate) ? comparisons.at(predicate)
                                                      : toQString(predicate),
                      Binding::Loose};
  const auto found = arithmetic.find(op->getName().stripDialect());
  if (found == arithmetic.end() ||
      !llvm::is_contained({"arith", "index"}, op->getName().getDialectNamespace()))
    return std::nullopt;
  return found->second;
}

QString functionNameOf(mlir::Operation* op) {
  static const std::map<llvm::StringRef, QString> usual{{"maximumf", "max"}, {"maxsi", "max"},
                                                        {"minimumf", "min"}, {"minsi", "min"},
                                                        {"absf", "abs"},     {"absi", "abs"}};
  if (mlir::isa<mlir::arith::ExtFOp, mlir::arith::TruncFOp, mlir::arith::ExtSIOp,
                mlir::arith::TruncIOp, mlir::arith::SIToFPOp, mlir::arith::FPToSIOp,
                mlir::arith::IndexCastOp>(op))
    return printed(mlir::getElementTypeOrSelf(op->getResult(0)));
  const llvm::StringRef name = op->getName().stripDialect();
  return usual.contains(name) ? usual.at(name) : toQString(name);
}

class FormulaWriter {
public:
  explicit FormulaWriter(const FormulaNames& names) : names_(names) {}

  QStringList write(mlir::Block& block) {
    constexpr qsizetype longestInlined = 40;
    for (mlir::Operation& op : block.without_terminator()) {
      if (op.getNumResults() == 1 && !constantTextOf(op.getResult(0)).isEmpty())
        continue;
      const Expression expression = expressionOf(&op);
      const bool isResult = op.hasOneUse() && *op.user_begin() == block.getTerminator();
      if (op.getNumResults() == 1 && op.getNumRegions() == 0 &&
          (isResult || mlir::isa<mlir::linalg::IndexOp>(op) ||
           (op.hasOneUse() && expression.text.size() <= longestInlined))) {
        known_[op.getResult(0)] = expression;
        continue;
      }
      QStringList temporaries;
      for (const mlir::Value result : op.getResults()) {
        temporaries += 't' + QString::number(++temporaryCount_);
        known_[result] = {temporaries.last()};
      }
      lines_ += temporaries.isEmpty() ? expression.text
                                      : temporaries.join(", ") + " = " + expression.text;
    }
    for (const auto [name, value] : llvm::zip(names_.results, block.getTerminator()->getOperands()))
      lines_ += name + " = " + expressionOf(value).text;
    static const QRegularExpression namedComparison(" (u[lg][te]|ueq|uno|ord) ");
    if (lines_.join('\n').contains(namedComparison))
      lines_ += "// ult, ugt and so on also hold for a NaN, or compare integers as unsigned. ord: "
                "neither is a NaN.";
    return lines_;
  }

private:
  Expression expressionOf(mlir::Value value) const {
    if (const auto found = known_.find(value); found != known_.end())
      return found->second;
    const QString constant = constantTextOf(value);
    return {constant.isEmpty() ? names_.ofValue(value) : constant};
  }

  QString listOf(mlir::ValueRange values) const {
    QStringList texts;
    for (const mlir::Value value : values)
      texts += expressionOf(value).text;
    return texts.join(", ");
  }

  Expression expressionOf(mlir::Operation* op) const {
    const auto operand = [&](unsigned index, Binding outer) {
      return expressionOf(op->getOperand(index)).within(outer);
    };
    if (const auto sign = operatorOf(op)) {
      // Floats are not associative, so the right side keeps its brackets.
      const auto tighter = static_cast<Binding>(static_cast<int>(sign->binding) + 1);
      const bool isLoose = sign->binding == Binding::Loose;
      return {operand(0, isLoose ? Binding::Product : sign->binding) + ' ' + sign->text + ' ' +
                  operand(1, isLoose ? Binding::Product : tighter),
              sign->binding};
    }
    if (mlir::isa<mlir::arith::SelectOp>(op))
      return {operand(0, Binding::Sum) + " ? " + operand(1, Binding::Sum) + " : " +
                  operand(2, Binding::Sum),
              Binding::Loose};
    if (mlir::isa<mlir::arith::NegFOp>(op))
      return {'-' + operand(0, Binding::Whole), Binding::Product};
    if (mlir::isa<mlir::arith::ExtUIOp, mlir::arith::UIToFPOp, mlir::arith::IndexCastUIOp>(op))
      return {printed(mlir::getElementTypeOrSelf(op->getResult(0))) + "(unsigned " +
              operand(0, Binding::Whole) + ')'};
    if (auto index = mlir::dyn_cast<mlir::linalg::IndexOp>(op))
      return {names_.loops.value(static_cast<qsizetype>(index.getDim()))};
    if (auto extract = mlir::dyn_cast<mlir::tensor::ExtractOp>(op))
      return {operand(0, Binding::Whole) + '[' + listOf(extract.getIndices()) + ']'};
    return {functionNameOf(op) + '(' + listOf(op->getOperands()) +
            (op->getNumRegions() > 0 ? ") {…}" : ")")};
  }

  const FormulaNames& names_;
  llvm::DenseMap<mlir::Value, Expression> known_;
  QStringList lines_;
  int temporaryCount_ = 0;
};

} // namespace

QString constantTextOf(mlir::Value value, const QString& otherwise) {
  mlir::Operation* op = value.getDefiningOp();
  if (op && op->getName().getStringRef() == "vector.broadcast")
    return constantTextOf(op->getOperand(0), otherwise);
  auto values = op && isConstant(op) ? denseFormOf(valueHeldBy(op)) : nullptr;
  const auto type = values && values.isSplat() ? elementTypeOf(values.getType()) : std::nullopt;
  if (!type)
    return otherwise;
  return tensorOf(values.resizeSplat(mlir::RankedTensorType::get({}, values.getElementType())),
                  *type)
      .textAt(0);
}

QStringList formulaOf(mlir::Block& block, const FormulaNames& names) {
  return FormulaWriter(names).write(block);
}

} // namespace passlens
