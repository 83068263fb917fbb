#include "core/model/execution/statistics.h"

#include <cmath>
#include <map>

namespace passlens {
namespace {

using ValuesOfOp = std::vector<const CapturedValue*>;

/// Maps each position in the user's file to the values of the last op that is derived from it.
std::map<std::pair<int, int>, ValuesOfOp> finalValuesOf(const Execution& swept) {
  std::map<std::pair<int, int>, ValuesOfOp> finals;
  for (const CapturedValue& value : swept.probed) {
    ValuesOfOp& values = finals[{value.subject.source.line, value.subject.source.column}];
    if (!values.empty() && values.back()->subject.op != value.subject.op)
      values.clear();
    values.push_back(&value);
  }
  return finals;
}

double largestErrorOf(const Tensor& one, const Tensor& other) {
  double largest = 0;
  for (qint64 index = 0, count = one.count(); index < count; ++index) {
    const double left = one.real(index);
    const double right = other.real(index);
    if (left != right && (!std::isnan(left) || !std::isnan(right)))
      largest = std::isnan(left - right) ? HUGE_VAL : std::max(largest, std::abs(left - right));
  }
  return largest;
}

} // namespace

QList<TensorStatistics> statisticsOf(const Execution& swept, const Execution& other) {
  auto finals = finalValuesOf(swept);
  auto counterparts = finalValuesOf(other);
  QList<TensorStatistics> all;
  for (const CapturedValue& value : swept.probed) {
    const std::pair place(value.subject.source.line, value.subject.source.column);
    const ValuesOfOp& own = finals[place];
    const ValuesOfOp& others = counterparts[place];
    const size_t number = std::ranges::find(own, &value) - own.begin();
    TensorStatistics& tensor = all.emplaceBack(TensorStatistics{
        value.subject, value.opName, typeTextOf(value.tensor.shape, value.tensor.type),
        value.spread, number < own.size()});
    const CapturedValue* counterpart =
        tensor.isFinal && value.subject.source && others.size() == own.size() ? others[number]
                                                                              : nullptr;
    if (counterpart && counterpart->tensor.shape == value.tensor.shape &&
        counterpart->hasElements() && value.hasElements()) {
      Tensor same = counterpart->tensor;
      // A lowering drops the sign of an integer type.
      same.type = same.type.isFloat() || same.type.bits != value.tensor.type.bits
                      ? same.type
                      : value.tensor.type;
      tensor.error = largestErrorOf(value.tensor, same);
    }
  }
  return all;
}

const TensorStatistics* firstNotFinite(const QList<TensorStatistics>& tensors) {
  const auto first = std::ranges::find_if(tensors, [](const TensorStatistics& tensor) {
    return tensor.isFinal && tensor.values.nonFinite > 0 && tensor.opName != "linalg.fill";
  });
  return first == tensors.end() ? nullptr : &*first;
}

} // namespace passlens
