#include "core/model/execution/mismatch.h"

#include "core/model/common/words.h"

#include <cmath>

namespace passlens {
namespace {

/// A value of the reference, and its counterparts in the other executions.
struct Counterparts {
  std::optional<int> output;
  CapturedValue expected;
  CapturedValue observed;
  std::optional<Tensor> jittered;
};

QList<Counterparts> counterpartsOf(const Execution& expected, const Execution& observed,
                                   const Execution& jittered) {
  QHash<QString, CapturedValue> others;
  QHash<QString, Tensor> shaken;
  for (const CapturedValue& value : observed.observables())
    others[value.name] = value;
  for (const CapturedValue& value : jittered.observables())
    shaken[value.name] = value.tensor;
  QList<Counterparts> all;
  for (int index = 0; const CapturedValue& value : expected.observables()) {
    if (others.contains(value.name))
      all += {index < expected.outputs.size() ? std::optional(index) : std::nullopt, value,
              others[value.name],
              shaken.contains(value.name) ? std::optional(shaken[value.name]) : std::nullopt};
    ++index;
  }
  return all;
}

} // namespace

Mismatch differenceOf(const CapturedValue& expected, const CapturedValue& observed,
                      const Criterion& criterion, const std::optional<Tensor>& jittered) {
  Mismatch mismatch{{}, expected.name, expected.tensor, observed.tensor};
  Tensor& right = mismatch.expected;
  const Tensor& given = observed.tensor;
  const bool hasUndefined = !expected.definedness.isEmpty() || !observed.definedness.isEmpty();
  for (qint64 index = 0; hasUndefined && right.shape == given.shape && index < right.count();
       ++index) {
    if (expected.definednessAt(index) != Definedness::Defined) {
      right.type.isFloat()
          ? right.setReal(index, given.real(index))
          : right.setInteger(index,
                             static_cast<qint64>(given.type.isFloat() ? 0 : given.integer(index)));
    } else if (observed.definednessAt(index) != Definedness::Defined) {
      mismatch.comparison = {.wrongCount = 1, .worst = index};
      mismatch.cause =
          QString("%1 should be %3, but is %2")
              .arg(right.rank() == 0 ? "it" : "element " + textOf(positionOf(index, right.shape)),
                   observed.undefinedText(index), right.textAt(index));
      return mismatch;
    }
  }
  mismatch.comparison =
      mismatch.allowance.emplace(right, criterion, expected.bounds, jittered).compare(given);
  return mismatch;
}

QString Mismatch::description() const {
  if (!cause.isEmpty())
    return cause;
  if (!comparison.isSameShape)
    return QString("its shape is %1, not %2").arg(textOf(observed.shape), textOf(expected.shape));
  const qint64 worst = comparison.worst;
  const QString values = QString("%1, not %2").arg(observed.textAt(worst), expected.textAt(worst));
  if (expected.rank() == 0)
    return "it is " + values;
  return QString("element %1 is %2 (%3 of %4 wrong)")
      .arg(textOf(positionOf(worst, expected.shape)), values, grouped(comparison.wrongCount),
           grouped(expected.count()));
}

QString Mismatch::placedDescription(const QString& owner) const {
  if (name.isEmpty())
    return description();
  const QString place =
      output ? QString("result %1").arg(*output) : name.left(1).toLower() + name.mid(1);
  return "in " + owner + place + ", " + description();
}

QString Mismatch::errorText() const {
  const qint64 worst = comparison.worst;
  const double error = std::abs(observed.real(worst) - expected.real(worst));
  const double allowed = allowance->allowedAt(worst);
  if (!std::isfinite(error))
    return comparison.agrees() ? "may overflow, and so has no bound"
                               : "must be equal, since one of the two is not finite";
  if (error == 0 && expected.type.isFloat())
    return "has a zero of the other sign";
  return QString("is off by %1, where %2 is allowed")
      .arg(brief(error), allowed < 1e-37 ? "no error" : brief(allowed));
}

std::optional<Mismatch> firstMismatch(const Execution& expected, const Execution& observed,
                                      const Criterion& criterion, const Execution& jittered) {
  for (const Counterparts& values : counterpartsOf(expected, observed, jittered)) {
    Mismatch mismatch = differenceOf(values.expected, values.observed, criterion, values.jittered);
    mismatch.output = values.output;
    if (!mismatch.comparison.agrees())
      return mismatch;
  }
  if (observed.printedValues.size() != expected.printedValues.size())
    return Mismatch{.cause = QString("it prints %1, not %2")
                                 .arg(counted(observed.printedValues.size(), "value"),
                                      grouped(expected.printedValues.size()))};
  if (observed.printedText == expected.printedText)
    return std::nullopt;
  const qsizetype common = std::ranges::mismatch(observed.printedText, expected.printedText).in1 -
                           observed.printedText.begin();
  const qsizetype start = expected.printedText.left(common).lastIndexOf('\n') + 1;
  const auto lineOf = [&](const QString& text) { return text.mid(start, 200).section('\n', 0, 0); };
  return Mismatch{.cause = QString("it prints '%1', not '%2'")
                               .arg(lineOf(observed.printedText), lineOf(expected.printedText))};
}

qint64 comparedCount(const Execution& expected, const Execution& observed) {
  qint64 count = expected.printedText.isEmpty() ? 0 : 1;
  for (const Counterparts& values : counterpartsOf(expected, observed, {})) {
    const Tensor& tensor = values.expected.tensor;
    for (qint64 index = 0, end = tensor.count(); index < end; ++index)
      count += values.expected.definednessAt(index) == Definedness::Defined &&
                       std::isfinite(tensor.real(index))
                   ? 1
                   : 0;
  }
  return count;
}

} // namespace passlens
