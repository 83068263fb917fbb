#include "core/engine/execute/interpreter/complex_ops.h"

#include "core/engine/execute/interpreter/formulas.h"

#include <mlir/Dialect/Complex/IR/Complex.h>
#include <mlir/IR/TypeUtilities.h>

#include <complex>

namespace passlens::interpreter {
namespace {

using Complex = std::complex<double>;
using ComplexFunction = Complex (*)(Complex, Complex);

// clang-format off
constexpr auto complexFunctions = std::to_array<std::pair<const char*, ComplexFunction>>({
    {"complex.mul", [](Complex a, Complex b) { return a * b; }},
    {"complex.div", [](Complex a, Complex b) { return a / b; }},
    {"complex.pow", [](Complex a, Complex b) { return b == 0.0 ? Complex(1) : std::pow(a, b); }},
    {"complex.atan2", [](Complex a, Complex b) { return Complex(0, -1) * std::log((b + (Complex(0, 1) * a)) / std::sqrt((a * a) + (b * b))); }},
    {"complex.abs", [](Complex a, Complex) { return Complex(std::abs(a)); }},
    {"complex.angle", [](Complex a, Complex) { return Complex(std::arg(a)); }},
    {"complex.sign", [](Complex a, Complex) { return a == 0.0 ? a : a / std::abs(a); }},
    {"complex.exp", [](Complex a, Complex) { return std::exp(a); }},
    {"complex.expm1", [](Complex a, Complex) { return std::exp(a) - 1.0; }},
    {"complex.log", [](Complex a, Complex) { return std::log(a); }},
    {"complex.log1p", [](Complex a, Complex) { return std::log(a + 1.0); }},
    {"complex.sqrt", [](Complex a, Complex) { return std::sqrt(a); }},
    {"complex.rsqrt", [](Complex a, Complex) { return 1.0 / std::sqrt(a); }},
    {"complex.sin", [](Complex a, Complex) { return std::sin(a); }},
    {"complex.cos", [](Complex a, Complex) { return std::cos(a); }},
    {"complex.tan", [](Complex a, Complex) { return std::tan(a); }},
    {"complex.tanh", [](Complex a, Complex) { return std::tanh(a); }},
});
// clang-format on

ElementType partTypeOf(mlir::Type type) {
  return elementTypeIn(
      mlir::cast<mlir::ComplexType>(mlir::getElementTypeOrSelf(type)).getElementType());
}

ComplexParts operandOf(Machine& machine, mlir::Operation* op, unsigned number) {
  return partsOf(machine,
                 machine[op->getOperand(std::min(number, op->getNumOperands() - 1))].scalar);
}

/// No documentation fixes the accuracy of these, nor what they give where a part is not finite.
Values executeComplexFunction(ComplexFunction function, Machine& machine, mlir::Operation* op) {
  const ElementType type = partTypeOf(op->getOperand(0).getType());
  std::array<Complex, 2> numbers;
  std::array<double, 2> bounds{};
  for (unsigned number = 0; number < 2; ++number) {
    const ComplexParts parts = operandOf(machine, op, number);
    for (const Scalar part : parts)
      if (!part.isDefined())
        return {Value{part}};
    numbers[number] = {parts[0].asReal(type), parts[1].asReal(type)};
    bounds[number] = parts[0].bound + parts[1].bound + (4 * type.ulpAt(std::abs(numbers[number])));
  }
  const Complex result = function(numbers[0], numbers[1]);
  double bound = 0;
  if (machine.tracksBounds) {
    for (const Complex direction : {Complex(1), Complex(-1), Complex(0, 1), Complex(0, -1)})
      bound += std::abs(function(numbers[0] + (direction * bounds[0]), numbers[1]) - result) +
               std::abs(function(numbers[0], numbers[1] + (direction * bounds[1])) - result);
    bound += accuracyOfLibm(type, std::abs(result));
  }
  const ComplexParts parts{Scalar::ofReal(type, result.real()).within(bound),
                           Scalar::ofReal(type, result.imag()).within(bound)};
  return {Value{mlir::isa<mlir::ComplexType>(op->getResult(0).getType()) ? complexOf(machine, parts)
                                                                         : parts[0]}};
}

/// Applies a formula to each part. A null name keeps the part.
Values executePartwise(std::array<const char*, 2> names, Machine& machine, mlir::Operation* op) {
  ComplexParts parts = operandOf(machine, op, 0);
  const ComplexParts others = operandOf(machine, op, 1);
  for (size_t part = 0; part < 2; ++part)
    if (names[part])
      parts[part] = applyFormula(
          machine, names[part], partTypeOf(op->getOperand(0).getType()),
          llvm::ArrayRef({parts[part], others[part]}).take_front(op->getNumOperands()));
  return {Value{complexOf(machine, parts)}};
}

template <class Op>
Value executeComplexComparison(Machine& machine, Op op) {
  const ElementType type = partTypeOf(op.getLhs().getType());
  const ComplexParts left = operandOf(machine, op, 0);
  const ComplexParts right = operandOf(machine, op, 1);
  Scalar result{left[0].asReal(type) == right[0].asReal(type) &&
                left[1].asReal(type) == right[1].asReal(type)};
  result.bits ^= std::is_same_v<Op, mlir::complex::NotEqualOp> ? 1 : 0;
  for (const Scalar part : {left[0], left[1], right[0], right[1]})
    result = !part.isDefined() ? part : part.bound > 0 ? result.within(HUGE_VAL) : result;
  return {result};
}

} // namespace

Scalar complexOf(Machine& machine, const ComplexParts& parts) {
  machine.complexNumbers.push_back(parts);
  return {machine.complexNumbers.size() - 1};
}

ComplexParts partsOf(const Machine& machine, Scalar complex) {
  if (complex.bound > 0)
    throw GiveUp{"rounding chooses between complex numbers"};
  return complex.isDefined() ? machine.complexNumbers[complex.bits]
                             : ComplexParts{complex, complex};
}

Value complexConstantOf(Machine& machine, mlir::Attribute attribute, mlir::Type type) {
  const auto numberOf = [&](mlir::Attribute pair) {
    const auto parts = mlir::cast<mlir::ArrayAttr>(pair);
    const auto partOf = [&](unsigned number) {
      return Scalar::ofReal(partTypeOf(type),
                            mlir::cast<mlir::FloatAttr>(parts[number]).getValueAsDouble());
    };
    return complexOf(machine, {partOf(0), partOf(1)});
  };
  if (mlir::isa<mlir::ArrayAttr>(attribute))
    return {numberOf(attribute)};
  const auto dense = mlir::dyn_cast<mlir::DenseElementsAttr>(attribute);
  if (!dense)
    machine.lacks("without dense values");
  auto next = dense.value_begin<mlir::Attribute>();
  return machine.make(dense.getType().getShape(), [&](IndexRef) { return numberOf(*next++); });
}

void addComplexOps(Handlers& handlers) {
  for (const auto& [name, function] : complexFunctions)
    handlers.byName[name] = std::bind_front(executeComplexFunction, function);
  using Names = std::array<const char*, 2>;
  for (const auto& [name, parts] : {std::pair("complex.add", Names{"arith.addf", "arith.addf"}),
                                    {"complex.sub", {"arith.subf", "arith.subf"}},
                                    {"complex.neg", {"arith.negf", "arith.negf"}},
                                    {"complex.conj", {nullptr, "arith.negf"}}})
    handlers.byName[name] = std::bind_front(executePartwise, parts);
  handlers.addEach(
      executeComplexComparison<mlir::complex::EqualOp>,
      executeComplexComparison<mlir::complex::NotEqualOp>,
      [](Machine& machine, mlir::complex::ReOp op) { return Value{operandOf(machine, op, 0)[0]}; },
      [](Machine& machine, mlir::complex::ImOp op) { return Value{operandOf(machine, op, 0)[1]}; },
      [](Machine& machine, mlir::complex::CreateOp op) {
        return Value{
            complexOf(machine, {machine[op.getReal()].scalar, machine[op.getImaginary()].scalar})};
      });
}

} // namespace passlens::interpreter
