#pragma once

#include "core/engine/tosa/spec/rules.h"

namespace passlens::spec {

/// This type is wide enough for any sum or product of two of the IR's numbers.
using Wide = __int128;
using Extent = std::optional<Wide>;

inline QString wordOf(Wide number) {
  return number == static_cast<qint64>(number)
             ? QString::number(static_cast<qint64>(number))
             : QString::number(static_cast<double>(number), 'g', 4);
}
inline QString wordOf(const QString& text) {
  return text;
}

/// Returns `pattern` with %1, %2 and so on replaced by `parts`, which are numbers or strings.
QString say(const char* pattern, const auto&... parts) {
  return QString(pattern).arg(wordOf(parts)...);
}

/// An operand or result as a signature declares it.
struct Parameter {
  enum class Kind { FixedRank, AnyRank, RankOverZero, ShapeValue };
  QString name;
  Kind kind = Kind::AnyRank;
  /// Each dimension is a name or a number. A shape value has at most one, which is its length.
  QStringList dimensions;
  /// Whether the parameter must have the same shape as the first operand.
  bool isLikeFirst = false;
};

/// The parameters of an operator, read from "input[N,H,W] shift[1] start<r> > output[=]".
class Signature {
public:
  Signature() = default;
  Signature(const char* declaration);
  /// Returns a parameter for each operand and result, or none if the op has too few or too many.
  QList<Parameter> parametersOf(const Op& op) const;

private:
  QList<Parameter> operands_;
  QList<Parameter> results_;
  bool takesList_ = false;
};

/// Gives the rules access to one op, and collects the violations that they find.
class Check {
public:
  Check(const Op& op, QList<Parameter> parameters) : op_(op), parameters_(std::move(parameters)) {}

  const Op& op() const { return op_; }
  const QList<Parameter>& parameters() const { return parameters_; }
  const QList<Violation>& violations() const { return violations_; }

  /// Returns the argument index of the first result.
  qsizetype output() const { return op_.operands.size(); }
  const Argument& operator[](qsizetype argument) const;
  std::optional<qsizetype> rank(qsizetype argument) const;
  Extent extent(Place place) const;
  /// Returns the elements of an operand, if it is a constant of exactly `count` integers.
  std::optional<Shape> numbers(qsizetype operand, qsizetype count) const;
  /// Returns a list attribute if it has `count` numbers. Any other length adds a violation.
  std::optional<Shape> list(const QString& attribute, qsizetype count);
  bool flag(const char* attribute) const { return op_.attributes[attribute].toBool(); }
  bool is(const char* attribute, const char* enumerator) const {
    return op_.attributes[attribute].toString() == enumerator;
  }

  /// Returns a phrase such as "the input has 3 channels".
  QString told(Place place) const;
  /// Returns a phrase such as "the input has".
  QString owner(qsizetype argument) const;

  void add(Violation violation) { violations_ += std::move(violation); }
  /// The next three functions add a violation and return false if their rule is broken.
  bool atLeast(const QString& name, Wide value, Wide least);
  bool within(const QString& name, Wide value, Wide least, Wide greatest);
  bool sameRank(qsizetype one, qsizetype other);
  void same(Place one, Place other);
  /// Checks that a result's extent is `computed`. `how` explains that number, as in "3 times 2".
  void expect(Place result, Wide computed, const QString& how, QList<Place> sources = {});

private:
  QString subject(qsizetype argument) const;
  QString amount(Place place) const;
  QString letterAt(Place place) const;

  const Op& op_;
  QList<Parameter> parameters_;
  QList<Violation> violations_;
};

/// Checks the ranks, and the dimensions that share a name or have a fixed size. Returns false if a
/// rank or a length is wrong, in which case the op's own rules must not run.
bool checkSignature(Check& check);

void checkConvolution(Check& check);
void checkTransposedConvolution(Check& check);
void checkPool(Check& check);
void checkResize(Check& check);
void checkFourier(Check& check);

void checkBroadcast(Check& check);
void checkReduction(Check& check);
void checkArgMax(Check& check);
void checkConcat(Check& check);
void checkPad(Check& check);
void checkReshape(Check& check);
void checkReverse(Check& check);
void checkScatter(Check& check);
void checkSlice(Check& check);
void checkTile(Check& check);
void checkTranspose(Check& check);

void checkZeroPoints(Check& check);
void checkRescale(Check& check);
void checkClamp(Check& check);
void checkTable(Check& check);

} // namespace passlens::spec
