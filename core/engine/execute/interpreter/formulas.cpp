#include "core/engine/execute/interpreter/formulas.h"

#include "core/engine/tosa/tosa.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Index/IR/IndexOps.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

#include <bit>

namespace passlens::interpreter {
namespace {

Wide floorOf(Wide dividend, Wide divisor) {
  return (dividend / divisor) -
         (dividend % divisor != 0 && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

unsigned __int128 unsignedProduct(const Call& c) {
  return static_cast<unsigned __int128>(c.u(0)) * static_cast<unsigned __int128>(c.u(1));
}

double extremum(double left, double right, bool isMaximum) {
  if (std::isnan(left) || std::isnan(right))
    return NAN;
  return (left == right ? std::signbit(right) : left > right) == isMaximum ? left : right;
}

llvm::StringRef predicateOf(mlir::Operation* op) {
  return llvm::TypeSwitch<mlir::Operation*, llvm::StringRef>(op)
      .Case<mlir::arith::CmpIOp, mlir::arith::CmpFOp, mlir::LLVM::ICmpOp, mlir::LLVM::FCmpOp>(
          [](auto comparison) { return stringifyEnum(comparison.getPredicate()); })
      .Case([](mlir::index::CmpOp comparison) { return stringifyEnum(comparison.getPred()); });
}

Scalar compareIntegers(const Call& c) {
  const llvm::StringRef predicate = predicateOf(c.op);
  if (predicate.size() == 2)
    return c.integer((c.u(0) == c.u(1)) == (predicate == "eq"));
  const auto order = predicate[0] == 's' ? c.s(0) <=> c.s(1) : c.u(0) <=> c.u(1);
  return c.integer(order == 0 ? predicate[2] == 'e' : (order < 0) == (predicate[1] == 'l'));
}

Scalar compareReals(const Call& c) {
  const llvm::StringRef predicate = predicateOf(c.op);
  if (predicate.size() > 3)
    return c.integer(predicate.ends_with("true"));
  if (std::isunordered(c.f(0), c.f(1)))
    return c.integer(predicate[0] == 'u');
  const llvm::StringRef relation = predicate.drop_front();
  if (c.f(0) == c.f(1))
    return c.integer(llvm::is_contained({"eq", "le", "ge", "rd"}, relation));
  return c.integer(relation == "ne" || relation == "rd" ||
                   relation[0] == (c.f(0) < c.f(1) ? 'l' : 'g'));
}

Scalar integerPower(const Call& c) {
  if (c.s(1) < 0 && c.s(0) == 0)
    c.machine.undefined("raises zero to a negative power");
  if (c.s(1) < 0 && c.s(0) != 1 && c.s(0) != -1)
    return c.integer(0);
  uint64_t power = 1;
  for (uint64_t base = c.u(0), exponent = c.u(1); exponent > 0; base *= base, exponent /= 2)
    power *= exponent % 2 == 1 ? base : 1;
  return c.integer(power);
}

Scalar changeFloatType(const Call& c) {
  if (c.op->hasAttr("roundingmode"))
    c.machine.lacks("with a rounding mode");
  return c.real(c.f(0));
}

struct Row {
  /// The names of the ops, with spaces between them.
  const char* names;
  Scalar (*compute)(const Call&);
  Formula::Kind kind = Formula::Kind::Exact;
};

using enum Formula::Kind;

// clang-format off
constexpr auto integerRows = std::to_array<Row>({
    {"arith.addi index.add llvm.add", [](const Call& c) { return c.wrapping(c.s(0) + c.s(1), c.u(0) + c.u(1)); }},
    {"arith.subi index.sub llvm.sub", [](const Call& c) { return c.wrapping(c.s(0) - c.s(1), c.u(0) - c.u(1)); }},
    {"arith.muli index.mul llvm.mul", [](const Call& c) { return c.wrapping(c.s(0) * c.s(1), static_cast<Wide>(unsignedProduct(c))); }},
    {"arith.divsi index.divs llvm.sdiv", [](const Call& c) { return c.quotient(c.s(0), c.divisor(true)); }, IntegerDivision},
    {"arith.divui index.divu llvm.udiv", [](const Call& c) { return c.quotient(c.u(0), c.divisor(false)); }, IntegerDivision},
    {"arith.remsi index.rems llvm.srem", [](const Call& c) { return c.integer(c.s(0) % c.divisor(true)); }, IntegerDivision},
    {"arith.remui index.remu llvm.urem", [](const Call& c) { return c.integer(c.u(0) % c.divisor(false)); }, IntegerDivision},
    {"arith.floordivsi index.floordivs", [](const Call& c) { return c.integer(floorOf(c.s(0), c.divisor(true))); }, IntegerDivision},
    {"arith.ceildivsi index.ceildivs", [](const Call& c) { return c.integer(-floorOf(-c.s(0), c.divisor(true))); }, IntegerDivision},
    {"arith.ceildivui index.ceildivu", [](const Call& c) { return c.integer(-floorOf(-c.u(0), c.divisor(false))); }, IntegerDivision},
    {"arith.andi index.and llvm.and", [](const Call& c) { return c.integer(c.u(0) & c.u(1)); }, Mask},
    {"arith.ori index.or llvm.or", [](const Call& c) { return c.integer(c.u(0) | c.u(1)); }, Mask},
    {"arith.xori index.xor llvm.xor", [](const Call& c) { return c.integer(c.u(0) ^ c.u(1)); }},
    {"arith.shli index.shl llvm.shl", [](const Call& c) { return c.u(1) >= c.type.bits ? poison : c.wrapping(c.s(0) << c.u(1), c.u(0) << c.u(1)); }},
    {"arith.shrsi index.shrs llvm.ashr", [](const Call& c) { return c.shiftedRight(c.s(0)); }},
    {"arith.shrui index.shru llvm.lshr", [](const Call& c) { return c.shiftedRight(c.u(0)); }},
    {"arith.maxsi index.maxs llvm.intr.smax", [](const Call& c) { return c.integer(std::max(c.s(0), c.s(1))); }},
    {"arith.minsi index.mins llvm.intr.smin", [](const Call& c) { return c.integer(std::min(c.s(0), c.s(1))); }},
    {"arith.maxui index.maxu llvm.intr.umax", [](const Call& c) { return c.integer(std::max(c.u(0), c.u(1))); }},
    {"arith.minui index.minu llvm.intr.umin", [](const Call& c) { return c.integer(std::min(c.u(0), c.u(1))); }},
    {"arith.addui_extended", [](const Call& c) { return c.integer((c.u(0) + c.u(1)) >> (c.result * c.type.bits)); }},
    {"arith.mulsi_extended", [](const Call& c) { return c.integer((c.s(0) * c.s(1)) >> (c.result * c.type.bits)); }},
    {"arith.mului_extended", [](const Call& c) { return c.integer(static_cast<Wide>(unsignedProduct(c) >> (c.result * c.type.bits))); }},
    {"arith.cmpi index.cmp llvm.icmp", compareIntegers},
    {"arith.extsi arith.index_cast index.casts llvm.sext", [](const Call& c) { return c.integer(c.s(0)); }},
    {"arith.extui arith.index_castui index.castu llvm.zext llvm.ptrtoint llvm.inttoptr llvm.addrspacecast", [](const Call& c) { return c.integer(c.u(0)); }},
    {"arith.bitcast tensor.bitcast llvm.bitcast", [](const Call& c) { return c.integer(c.u(0)); }, Bits},
    {"arith.trunci llvm.trunc", [](const Call& c) { return c.wrapping(c.s(0), c.u(0)); }},
    {"arith.sitofp llvm.sitofp", [](const Call& c) { return c.converted(c.s(0)); }},
    {"arith.uitofp llvm.uitofp", [](const Call& c) { return c.converted(c.u(0)); }},
    {"math.absi llvm.intr.abs", [](const Call& c) { return c.integer(c.s(0) < 0 ? -c.s(0) : c.s(0)); }},
    {"math.ctlz llvm.intr.ctlz", [](const Call& c) { return c.integer(c.type.bits - static_cast<int>(std::bit_width(c.operands[0].bits))); }},
    {"math.cttz llvm.intr.cttz", [](const Call& c) { return c.integer(std::min(c.type.bits, std::countr_zero(c.operands[0].bits))); }},
    {"math.ctpop llvm.intr.ctpop", [](const Call& c) { return c.integer(std::popcount(c.operands[0].bits)); }},
    {"math.ipowi", integerPower},
    {"tosa.apply_scale", [](const Call& c) { return c.integer(appliedScale(c.op, static_cast<qint64>(c.s(0)), c.operands[1].asSigned(elementTypeIn(c.op->getOperand(1))), c.operands[2].asSigned(c.lastType))); }},
});

constexpr auto realRows = std::to_array<Row>({
    {"arith.addf llvm.fadd", [](const Call& c) { return c.real(c.f(0) + c.f(1)); }, Sum},
    {"arith.subf llvm.fsub", [](const Call& c) { return c.real(c.f(0) - c.f(1)); }, Sum},
    {"arith.mulf llvm.fmul", [](const Call& c) { return c.real(c.f(0) * c.f(1)); }, Product},
    {"arith.divf llvm.fdiv", [](const Call& c) { return c.real(c.f(0) / c.f(1)); }, Product},
    {"arith.remf llvm.frem", [](const Call& c) { return c.real(std::fmod(c.f(0), c.f(1))); }},
    {"arith.negf llvm.fneg", [](const Call& c) { return c.real(-c.f(0)); }},
    {"arith.maximumf llvm.intr.maximum", [](const Call& c) { return c.real(extremum(c.f(0), c.f(1), true)); }},
    {"arith.minimumf llvm.intr.minimum", [](const Call& c) { return c.real(extremum(c.f(0), c.f(1), false)); }},
    {"arith.maxnumf llvm.intr.maxnum", [](const Call& c) { return c.real(std::fmax(c.f(0), c.f(1))); }, Extremum},
    {"arith.minnumf llvm.intr.minnum", [](const Call& c) { return c.real(std::fmin(c.f(0), c.f(1))); }, Extremum},
    {"arith.cmpf llvm.fcmp", compareReals},
    {"arith.extf arith.truncf llvm.fpext llvm.fptrunc", changeFloatType, Product},
    {"arith.fptosi llvm.fptosi", [](const Call& c) { const double end = std::ldexp(1, c.resultType.bits - 1); return c.truncated(-end, end); }},
    {"arith.fptoui llvm.fptoui", [](const Call& c) { return c.truncated(0, std::ldexp(1, c.resultType.bits)); }},
    {"math.atan2 llvm.intr.atan2", [](const Call& c) { return c.real(std::atan2(c.f(0), c.f(1))); }, Approximate},
    {"math.copysign llvm.intr.copysign", [](const Call& c) { return c.real(std::copysign(c.f(0), c.f(1))); }},
    {"math.powf llvm.intr.pow", [](const Call& c) { return c.real(std::pow(c.f(0), c.f(1))); }, Approximate},
    {"math.fpowi llvm.intr.powi", [](const Call& c) { return c.real(std::pow(c.f(0), c.operands[1].asSigned(c.lastType))); }, Approximate},
    {"math.rsqrt", [](const Call& c) { return c.real(1 / std::sqrt(c.f(0))); }, Approximate},
    {"math.fma vector.fma llvm.intr.fma llvm.intr.fmuladd", [](const Call& c) { return c.real(c.type.bits == 32 ? std::fmaf(c.f(0), c.f(1), c.f(2)) : std::fma(c.f(0), c.f(1), c.f(2))); }, MultiplyAdd},
    {"math.clampf", [](const Call& c) { return c.f(1) <= c.f(2) ? c.real(extremum(extremum(c.f(0), c.f(2), false), c.f(1), true)) : poison; }},
    {"math.isnormal", [](const Call& c) { return c.integer(std::isfinite(c.f(0)) && std::abs(c.f(0)) >= c.type.leastNormal()); }},
    {"math.isnan", [](const Call& c) { return c.integer(std::isnan(c.f(0))); }},
    {"math.isinf", [](const Call& c) { return c.integer(std::isinf(c.f(0))); }},
    {"math.isfinite", [](const Call& c) { return c.integer(std::isfinite(c.f(0))); }},
});
// clang-format on

template <double (*Function)(double)>
constexpr Row ofLibm(const char* names, Formula::Kind kind = Approximate) {
  return {names, [](const Call& c) { return c.real(Function(c.f(0))); }, kind};
}

constexpr std::array libmRows{
    ofLibm<::acos>("math.acos llvm.intr.acos"),
    ofLibm<::acosh>("math.acosh"),
    ofLibm<::asin>("math.asin llvm.intr.asin"),
    ofLibm<::asinh>("math.asinh"),
    ofLibm<::atan>("math.atan llvm.intr.atan"),
    ofLibm<::atanh>("math.atanh"),
    ofLibm<::cbrt>("math.cbrt"),
    ofLibm<::cos>("math.cos llvm.intr.cos"),
    ofLibm<::cosh>("math.cosh llvm.intr.cosh"),
    ofLibm<::erf>("math.erf"),
    ofLibm<::erfc>("math.erfc"),
    ofLibm<::exp>("math.exp llvm.intr.exp"),
    ofLibm<::exp2>("math.exp2 llvm.intr.exp2"),
    ofLibm<::expm1>("math.expm1"),
    ofLibm<::log>("math.log llvm.intr.log"),
    ofLibm<::log10>("math.log10 llvm.intr.log10"),
    ofLibm<::log1p>("math.log1p"),
    ofLibm<::log2>("math.log2 llvm.intr.log2"),
    ofLibm<::sin>("math.sin llvm.intr.sin"),
    ofLibm<::sinh>("math.sinh llvm.intr.sinh"),
    ofLibm<::tan>("math.tan llvm.intr.tan"),
    ofLibm<::tanh>("math.tanh llvm.intr.tanh"),
    ofLibm<::fabs>("math.absf llvm.intr.fabs", Exact),
    ofLibm<::ceil>("math.ceil llvm.intr.ceil", Exact),
    ofLibm<::floor>("math.floor llvm.intr.floor", Exact),
    ofLibm<::round>("math.round llvm.intr.round", Exact),
    ofLibm<::nearbyint>("math.roundeven llvm.intr.roundeven", Exact),
    ofLibm<::sqrt>("math.sqrt llvm.intr.sqrt", Exact),
    ofLibm<::trunc>("math.trunc llvm.intr.trunc", Exact),
};

/// With the flags nnan and ninf, such a number makes the result poison.
bool isRuledOut(Scalar number, const ElementType& type, const Flags& flags) {
  return type.isFloat() && ((flags.noNans && std::isnan(number.asReal(type))) ||
                            (flags.noInfinities && std::isinf(number.asReal(type))));
}

} // namespace

const llvm::StringMap<Formula>& formulas() {
  static const auto byName = [] {
    llvm::StringMap<Formula> all;
    for (const Row& row : llvm::concat<const Row>(integerRows, realRows, libmRows))
      for (const llvm::StringRef name : llvm::split(row.names, " "))
        all[name] = {row.compute, row.kind};
    return all;
  }();
  return byName;
}

Scalar apply(const Formula& formula, const Call& call) {
  if (formula.kind == IntegerDivision) {
    call.machine.decisive(call.operands[1]);
    call.divisor(false);
  }
  for (unsigned number = 0; number < call.count; ++number) {
    const Scalar operand = call.operands[number];
    // Only whole elements are tracked.
    if (operand.state == Definedness::Unwritten && formula.kind == Mask)
      call.machine.lacks("on unwritten memory");
    if (!operand.isDefined() || isRuledOut(operand, call.typeOf(number), call.flags))
      return operand.isDefined() ? poison : operand;
  }
  const Scalar result = formula.compute(call);
  if (isRuledOut(result, call.resultType, call.flags))
    return poison;
  return call.machine.tracksBounds && result.isDefined()
             ? result.within(boundOf(formula, call, result))
             : result;
}

Scalar applyFormula(Machine& machine, llvm::StringRef name, const ElementType& type,
                    llvm::ArrayRef<Scalar> operands) {
  const Formula formula = formulas().lookup(name);
  if (!formula.compute)
    machine.lacks("of this kind");
  Call call{machine, nullptr, {}, type, type, type, {}, static_cast<unsigned>(operands.size())};
  llvm::copy(operands, call.operands.begin());
  return apply(formula, call);
}

std::pair<std::string, Scalar> reductionOf(Machine& machine, mlir::arith::AtomicRMWKind kind,
                                           const ElementType& type) {
  using enum mlir::arith::AtomicRMWKind;
  const uint64_t sign = uint64_t{1} << (type.bits - 1);
  const auto real = [&](double number) { return Scalar::ofReal(type, number); };
  switch (kind) {
  case addi:
  case ori:
  case xori:
    return {"arith." + stringifyEnum(kind).str(), {}};
  case muli:
    return {"arith.muli", {1}};
  case andi:
    return {"arith.andi", Scalar::ofInteger(type, UINT64_MAX)};
  case maxs:
    return {"arith.maxsi", {sign}};
  case mins:
    return {"arith.minsi", {sign - 1}};
  case maxu:
    return {"arith.maxui", {}};
  case minu:
    return {"arith.minui", Scalar::ofInteger(type, UINT64_MAX)};
  case addf:
    return {"arith.addf", real(0)};
  case mulf:
    return {"arith.mulf", real(1)};
  case maximumf:
    return {"arith.maximumf", real(-HUGE_VAL)};
  case minimumf:
    return {"arith.minimumf", real(HUGE_VAL)};
  default:
    machine.lacks("of this kind");
  }
}

} // namespace passlens::interpreter
