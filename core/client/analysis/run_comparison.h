#pragma once

#include "core/client/analysis/judge.h"
#include "core/model/run/step_pairs.h"
#include "core/model/text/diff.h"

namespace passlens {

/// What the last steps of two runs give for the same inputs.
struct ResultComparison {
  Agreement agreement = Agreement::Unknown;
  /// The first run's result is the expected one.
  std::optional<Mismatch> mismatch;
  /// Says why the agreement is unknown.
  std::optional<Error> reason;
  InputChoice inputs;
  /// The machine code of the two sides, timed in turn. It is unset if a side did not run through.
  std::optional<Both<Timing>> timings;

  /// Says whether the results agree, and on further lines how fast each side is.
  QString description() const;
  /// Says how B's speed compares with A's.
  Speed speed() const;
};

/// Returns "A" or "B".
QString nameOf(Side side);

/// Pairs up the steps of two finished runs.
struct RunComparison {
  Both<std::shared_ptr<Session>> sessions;
  QList<StepPair> pairs;

  /// Says whether the runs have one input.
  Runs runs() const;
  const Step& stepOf(const StepPair& pair, Side side) const;
  const PassSpec& passOf(const StepPair& pair, Side side) const;
  /// Returns an index into `pairs`, or nullopt if the IR never differs.
  std::optional<int> firstDifference() const;
  /// Returns the time that one run's passes took.
  double milliseconds(Side side) const;
  /// Says in two sentences where the runs first differ and how they end.
  QString description() const;
};

/// Returns the request for a run like `run`, with another pipeline.
protocol::Run baselineRequestFor(const Session& run, const Pipeline& baseline);

/// Waits for both runs to end, lines their steps up, and finds which have the same IR.
Task<Result<RunComparison>> compareRuns(Both<std::shared_ptr<Session>> sessions);

/// Executes and times the last step of each run, which must be over.
Task<ResultComparison> compareResults(Both<std::shared_ptr<Session>> sessions, RunSetup setup,
                                      CodegenOptions options);

} // namespace passlens
