#include "core/engine/math/accuracy.h"

#include "core/engine/execute/execute.h"
#include "core/engine/ir/elapsed.h"

#include <atomic>
#include <thread>

// Floats are numbered in their order, so a range is a span of integers. It is split into sweeps,
// each within one column of the plot, which threads take in turn. A sweep runs in batches: a
// vectorised loop finds a batch's greatest error, and only a batch that beats the worst so far is
// searched for its input.

namespace passlens {
namespace {

constexpr int columnCount = 512;
constexpr qint64 sampledInputs = 1 << 22;
/// A batch is small enough that its inputs and results stay in the first-level cache.
constexpr qint64 batchSize = 1024;
constexpr qint64 mostInputsOfTask = 1 << 22;

/// Inputs whose ordinals are evenly spaced.
struct Sweep {
  int column = 0;
  qint64 first = 0;
  double step = 1;
  qint64 count = 0;
};

/// Half of a sample is shared evenly among the plot's columns, and half among the floats, of which
/// most are near zero.
std::vector<Sweep> sweepsOf(const AccuracyRequest& request) {
  const FloatRange& range = request.range;
  const bool takesAll = request.isExhaustive || range.count() <= sampledInputs;
  std::vector<Sweep> sweeps;
  qint64 first = ordinalOf(range.from);
  for (int column = 0; column < columnCount; ++column) {
    const double edge = std::lerp(range.positionOf(range.from), range.positionOf(range.to),
                                  (column + 1.0) / columnCount);
    const qint64 last =
        std::min(ordinalOf(range.to),
                 column + 1 == columnCount ? INT32_MAX : ordinalOf(range.numberAt(edge)));
    const qint64 floats = last - first + 1;
    const qint64 share =
        (sampledInputs / 2 / columnCount) + (sampledInputs / 2 * floats / range.count());
    if (!takesAll && floats > share)
      sweeps.push_back(
          {column, first, static_cast<double>(floats - 1) / static_cast<double>(share - 1), share});
    else
      for (qint64 start = first; start <= last; start += mostInputsOfTask)
        sweeps.push_back({column, start, 1, std::min(mostInputsOfTask, last - start + 1)});
    first = std::max(first, last + 1);
  }
  return sweeps;
}

/// Returns the error in ulp as a float's bits, which sort as the errors do, with NaN on top.
/// Returns -1 if `expected` is no normal f32. It has no branch, so that loops over it vectorise.
qint32 badnessOf(double expected, float observed) {
  constexpr quint64 exponentBits = 0x7FFULL << 52;
  const auto inverseUnit = std::bit_cast<double>(((2046ULL + FLT_MANT_DIG - 1) << 52) -
                                                 (std::bit_cast<quint64>(expected) & exponentBits));
  const auto error =
      std::bit_cast<qint32>(static_cast<float>((observed - expected) * inverseUnit)) & INT32_MAX;
  const double size = std::abs(expected);
  return size >= FLT_MIN && size <= FLT_MAX ? error : -1;
}

#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
qint32 greatestBadnessOf(const double* expected, const float* observed, int count) {
  qint32 greatest = -1;
  for (int index = 0; index < count; ++index)
    greatest = std::max(greatest, badnessOf(expected[index], observed[index]));
  return greatest;
}

struct Worst {
  qint32 badness = INT32_MIN;
  Sample sample;

  void consider(const Worst& other) {
    if (other.badness > badness)
      *this = other;
  }
};

Worst worstOf(const Sweep& sweep, const MathKernel& kernel, float x) {
  std::array<float, batchSize> inputs{};
  std::array<float, batchSize> observed{};
  std::array<double, batchSize> expected{};
  Worst worst;
  for (qint64 done = 0; done < sweep.count; done += batchSize) {
    const int count = static_cast<int>(std::min(batchSize, sweep.count - done));
    if (const auto first = static_cast<qint32>(sweep.first + done); sweep.step == 1)
      for (int index = 0; index < count; ++index)
        inputs[index] = floatAt(first + index);
    else
      for (int index = 0; index < count; ++index)
        inputs[index] = floatAt(static_cast<qint32>(
            sweep.first + std::llround(static_cast<double>(done + index) * sweep.step)));
    kernel(inputs.data(), x, observed.data(), expected.data(), count);
    const qint32 greatest = greatestBadnessOf(expected.data(), observed.data(), count);
    for (int index = 0; worst.badness < greatest && index < count; ++index)
      worst.consider({badnessOf(expected[index], observed[index]),
                      {inputs[index], expected[index], observed[index]}});
  }
  return worst;
}

QList<SpecialValue> specialValuesOf(const MathKernel& kernel, float x) {
  QList<SpecialValue> values;
  for (const auto& [kind, size] : {std::pair("zero", 0.0F),
                                   {"least subnormal", FLT_TRUE_MIN},
                                   {"greatest subnormal", FLT_MIN - FLT_TRUE_MIN},
                                   {"least normal", FLT_MIN},
                                   {"one", 1.0F},
                                   {"greatest finite", FLT_MAX},
                                   {"infinity", INFINITY}})
    values += QList<SpecialValue>{{kind, {size}}, {kind, {-size}}};
  values += {"NaN", {NAN}};
  for (SpecialValue& value : values) {
    std::array<float, MathKernel::lanes> inputs{value.sample.input};
    std::array<float, MathKernel::lanes> observed{};
    std::array<double, MathKernel::lanes> expected{};
    kernel(inputs.data(), x, observed.data(), expected.data(), 1);
    value.sample = {inputs[0], expected[0], observed[0]};
  }
  return values;
}

Accuracy accuracyOf(const AccuracyRequest& request, const MathKernel& kernel,
                    const std::function<void(double)>& progress) {
  QElapsedTimer timer;
  timer.start();
  const std::vector<Sweep> sweeps = sweepsOf(request);
  std::vector<Worst> results(sweeps.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t task = next++; task < sweeps.size(); task = next++) {
      results[task] = worstOf(sweeps[task], kernel, request.x);
      if (request.isExhaustive && task % 8 == 0)
        progress(static_cast<double>(task) / static_cast<double>(sweeps.size()));
    }
  };
  std::vector<std::jthread> helpers;
  while (!request.isPlainLoop && helpers.size() + 1 < std::thread::hardware_concurrency())
    helpers.emplace_back(work);
  work();
  helpers.clear();

  Accuracy accuracy{request};
  std::map<int, Worst> columns;
  Worst worst;
  for (const auto& [sweep, result] : llvm::zip(sweeps, results)) {
    accuracy.inputs += sweep.count;
    columns[sweep.column].consider(result);
    worst.consider(result);
  }
  for (const auto& [column, result] : columns)
    accuracy.columns += result.sample;
  if (worst.badness >= 0)
    accuracy.worst = worst.sample;
  accuracy.specialValues = specialValuesOf(kernel, request.x);
  accuracy.milliseconds = elapsedMilliseconds(timer);
  return accuracy;
}

} // namespace

AccuracyMeter::AccuracyMeter() : context_(makeExecutionContext()) {}

Result<Accuracy> AccuracyMeter::measure(const AccuracyRequest& request,
                                        const std::function<void(double)>& progress) {
  if (!mathFunctionNamed(request.function))
    return Error{QString("approximate-math has no approximation of '%1'").arg(request.function)};
  if (!std::isfinite(request.range.from) || !std::isfinite(request.range.to))
    return Error{"the ends of the range must be finite in f32"};
  if (request.range.count() < 1)
    return Error{QString("the range starts at %1, above its end at %2")
                     .arg(textOf(request.range.from), textOf(request.range.to))};
  try {
    const auto kernel = kernels_
                            .try_emplace({request.function, request.isPlainLoop}, *context_,
                                         request.function, request.isPlainLoop)
                            .first;
    return accuracyOf(request, kernel->second, progress);
  } catch (const ExecutionFailure& failure) {
    return failure.error;
  }
}

} // namespace passlens
