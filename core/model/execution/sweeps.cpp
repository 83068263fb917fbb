#include "core/model/execution/sweeps.h"

#include <ranges>
#include <unordered_map>

namespace passlens {

QList<Guide> Sweeps::guides() const {
  const OpFinder ops(listing);
  QList<Guide> all;
  for (const CapturedValue& value : after.probed)
    if (const ListedOp* op = ops.find(value.subject.op); op && value.hasElements())
      all += {op->ancestors + QList{op->id}, value.tensor};
  return all;
}

QList<Sweeps::Pair> Sweeps::pairs() const {
  const OpFinder ops(listing);
  std::unordered_map<OpId, std::vector<const CapturedValue*>> derivedValues;
  for (const CapturedValue& value : after.probed)
    if (const ListedOp* op = ops.find(value.subject.op))
      for (const OpId id : op->ancestors + QList{op->id})
        derivedValues[id].push_back(&value);

  QList<Pair> all;
  for (const CapturedValue& value : std::views::reverse(before.probed)) {
    std::vector<const CapturedValue*>& derived = derivedValues[value.subject.op];
    const auto last =
        std::ranges::find_if(derived.rbegin(), derived.rend(), [&](const CapturedValue* other) {
          return other->tensor.shape == value.tensor.shape &&
                 other->tensor.type.bits == value.tensor.type.bits;
        });
    if (last == derived.rend())
      continue;
    if (value.hasElements() && (*last)->hasElements())
      all.prepend({value, differenceOf(value, **last, criterion)});
    derived.erase(std::prev(last.base()));
  }
  return all;
}

QString Sweeps::closestCall() const {
  QString text;
  double most = 0;
  for (const auto& [value, difference] : pairs()) {
    const qint64 worst = difference.comparison.worst;
    const double excess = worst >= 0 && difference.comparison.agrees()
                              ? difference.allowance->excessAt(difference.observed, worst)
                              : 0;
    if (excess <= most)
      continue;
    most = excess;
    text = QString("the %1 of line %2 %3")
               .arg(value.opName)
               .arg(value.subject.source.line)
               .arg(difference.errorText());
  }
  return text;
}

} // namespace passlens
