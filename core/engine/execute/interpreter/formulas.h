#pragma once

#include "core/engine/execute/interpreter/machine.h"

#include <mlir/Dialect/Arith/IR/Arith.h>

#include <cmath>

namespace passlens::interpreter {

using Wide = __int128;

/// What an op's flags let it assume or do.
struct Flags {
  bool noSignedWrap = false;
  bool noUnsignedWrap = false;
  bool isExact = false;
  bool noNans = false;
  bool noInfinities = false;
  bool noSignedZeros = false;
  /// It may be reassociated, contracted or turned into a product with a reciprocal.
  bool roundsFreely = false;
};

/// One element of each operand of an elementwise op.
struct Call {
  Machine& machine;
  /// Null for a part of a larger op, such as the combining step of a reduction.
  mlir::Operation* op;
  Flags flags;
  /// The types of the first and the last operand, and of the result.
  ElementType type, lastType, resultType;
  std::array<Scalar, 3> operands;
  unsigned count = 2;
  unsigned result = 0;

  const ElementType& typeOf(unsigned operand) const {
    return operand + 1 == count ? lastType : type;
  }
  Wide s(int operand) const { return operands[operand].asSigned(type); }
  Wide u(int operand) const { return operands[operand].bits; }
  double f(int operand) const { return operands[operand].asReal(type); }
  Scalar integer(Wide number) const {
    return Scalar::ofInteger(resultType, static_cast<uint64_t>(number));
  }
  Scalar real(double number) const { return Scalar::ofReal(resultType, number); }

  /// Takes the exact results of the operands as signed and as unsigned numbers.
  Scalar wrapping(Wide asSigned, Wide asUnsigned) const {
    const Scalar wrapped = integer(asSigned);
    return (flags.noSignedWrap && wrapped.asSigned(resultType) != asSigned) ||
                   (flags.noUnsignedWrap && Wide{wrapped.bits} != asUnsigned)
               ? poison
               : wrapped;
  }

  Scalar quotient(Wide dividend, Wide by) const {
    return flags.isExact && dividend % by != 0 ? poison : integer(dividend / by);
  }
  Scalar shiftedRight(Wide number) const {
    return u(1) >= type.bits || (flags.isExact && number >> u(1) << u(1) != number)
               ? poison
               : integer(number >> u(1));
  }

  Wide divisor(bool isSigned) const {
    if (u(1) == 0)
      machine.undefined("has a division by zero");
    if (isSigned && s(1) == -1 && s(0) == -(Wide{1} << (type.bits - 1)))
      machine.undefined("divides the least integer by -1");
    return isSigned ? s(1) : u(1);
  }

  /// Truncates the float operand, which is poison outside the range from `least` to `end`.
  Scalar truncated(double least, double end) const {
    const double whole = std::trunc(f(0));
    return whole >= least && whole < end ? integer(static_cast<Wide>(whole)) : poison;
  }

  /// A double would round a wide integer twice on its way to an f32.
  Scalar converted(Wide number) const {
    return real(resultType.bits == 32 ? static_cast<float>(number) : static_cast<double>(number));
  }
};

struct Formula {
  enum class Kind {
    /// The documentation fixes each bit of the result.
    Exact,
    /// The same, but fast-math flags or a reduction let it be reordered or fused.
    Sum,
    Product,
    /// It is undefined for some divisors.
    IntegerDivision,
    /// A known operand can hide bits of the other.
    Mask,
    /// It reads a float's bits, or gives them.
    Bits,
    /// Either zero may win against the other.
    Extremum,
    /// It may round once or twice.
    MultiplyAdd,
    /// A function of libm, whose accuracy no documentation fixes.
    Approximate
  };

  Scalar (*compute)(const Call&) = nullptr;
  Kind kind = Kind::Exact;
};

/// Maps the names of the ops of arith, index, math and llvm that differ only in a formula.
const llvm::StringMap<Formula>& formulas();

/// Computes an element. It takes care of undefined operands, of the flags, and of the bound.
Scalar apply(const Formula& formula, const Call& call);
/// Applies a formula by the name of its op, to one to three operands of the result's type.
Scalar applyFormula(Machine& machine, llvm::StringRef name, const ElementType& type,
                    llvm::ArrayRef<Scalar> operands);

/// Returns the formula of a kind of reduction, and the number that the reduction starts from.
std::pair<std::string, Scalar> reductionOf(Machine& machine, mlir::arith::AtomicRMWKind kind,
                                           const ElementType& type);

/// Computes each element of a result, which is a number if no operand is shaped.
Value mapElements(Machine& machine, const Values& operands,
                  llvm::function_ref<Scalar(IndexRef)> elementAt);

/// Returns how far from `result` a legal execution may be.
double boundOf(const Formula& formula, const Call& call, Scalar result);
/// Returns how far a function of libm may be off, at a result of this magnitude.
double accuracyOfLibm(const ElementType& type, double magnitude);

} // namespace passlens::interpreter
