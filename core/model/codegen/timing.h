#pragma once

#include "core/model/codegen/machine_code.h"
#include "core/model/execution/execution.h"

namespace passlens {

struct TimedProgram {
  Program program;
  CodegenOptions options;
  PASSLENS_FIELDS(TimedProgram, program, options)
};

/// How often the profiler found the processor in the code of one op of the user's file.
struct SampleCount {
  /// Code of which LLVM has lost the origin has no position.
  Position source;
  qint64 count = 0;
  PASSLENS_FIELDS(SampleCount, source, count)
};

/// The times of one function's machine code.
struct Timing {
  /// Says why there are no times.
  std::optional<Error> failure;
  /// Holds the time of a call in each run. Run k of two programs was made in the same round.
  QList<double> milliseconds;
  /// The options have the processor's name filled in.
  CodegenOptions options;
  bool finishedLowering = false;
  /// Equal for equal machine code.
  quint64 codeHash = 0;
  /// The most that one call held from `malloc`, and how often it allocated.
  qint64 peakBytes = 0;
  qint64 allocations = 0;
  QList<SampleCount> samples;
  QList<Diagnostic> remarks;
  QStringList notes;

  double median() const;
  /// Returns the interquartile range as a share of the median. It takes three runs.
  std::optional<double> spread() const;
  /// Returns a text such as "1.25 ms (median of 200 runs, spread 2%)".
  QString description() const;
  PASSLENS_FIELDS(Timing, failure, milliseconds, options, finishedLowering, codeHash, peakBytes,
                  allocations, samples, remarks, notes)
};

enum class Speed { Faster, Slower, Same, Unknown };

/// Says whether `after` is faster than `before`. The two must have been timed in turn.
Speed speedOf(const Timing& before, const Timing& after);
/// Returns "faster", "slower", "no difference" or "unknown".
QString nameOf(Speed speed);
/// Returns a text such as "8.2 times as fast" or "no difference, within the noise".
QString speedTextOf(const Timing& before, const Timing& after);

/// Formats a time with three digits, from "12.0 ns" to "3.10 s".
QString preciseDuration(double milliseconds);
/// Formats a share from 0 to 1 as "97%" or "0.4%".
QString percent(double share);

} // namespace passlens
