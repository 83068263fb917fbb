#pragma once

#include "core/client/analysis/symptom.h"

namespace passlens {

/// The smallest input so far that has a fault.
struct Reduction {
  QByteArray text;
  int ops = 0;
  int opsAtFirst = 0;
  Symptom symptom;
  /// The setup matters only if the fault is a wrong result.
  RunSetup setup;
  int trials = 0;
  QString mlirVersion;
  QStringList optTool;
  QList<DisabledPattern> disabledPatterns;
};

/// Takes ops out of a run's input for as long as its fault stays: halves first, then quarters, and
/// so on, with a candidate on each core. Then it shrinks extents and trip counts. It must outlive
/// its task.
class Reducer {
public:
  Reducer(std::shared_ptr<Session> finished, Symptom symptom, RunSetup setup);

  Task<Result<>> reduce();
  /// The reduction has no text until the fault has been reproduced.
  const Reduction& smallest() const { return smallest_; }

  /// Called whenever there is a smaller input. An error ends the reduction.
  std::function<Result<>()> onShrunk = [] { return Result<>(); };

private:
  /// An input that still has the fault.
  struct Success {
    ReductionCandidate candidate;
    RunSetup setup;
    Symptom symptom;
  };
  using Trial = Result<std::optional<Success>>;

  /// Starts from the whole input, and takes ops out until none can go.
  Task<Result<>> shrink();
  Task<Result<>> shrinkTier(int tier);
  Task<Result<>> tryChunks(std::deque<QList<OpId>> chunks, int tier);
  Task<Result<>> shrinkExtents();
  /// Tries the smallest input without these ops, and with these further shrinks.
  Task<Trial> tryWithout(QList<OpId> ops, QList<Shrink> shrinks = {});
  Result<> keep(const Success& success, const QList<OpId>& ops);

  QList<ReductionCandidate::Part> partsOf(int tier) const;
  std::optional<RunSetup> setupFor(const ReductionCandidate& candidate,
                                   const QList<Shrink>& shrinks) const;
  RunConfig configWith(const QByteArray& text) const;

  std::shared_ptr<Session> session_;
  Symptom symptom_;
  RunSetup setup_;
  Limits trialLimits_;
  double secondsToExecute_ = HUGE_VAL;
  QString entry_;
  /// Holds each op's values at step 0, if the inputs come from files.
  QList<CapturedValue> values_;

  Reduction smallest_;
  /// These are the parts of the smallest input, and the ops that were removed to get it.
  QList<ReductionCandidate::Part> parts_;
  QList<OpId> removed_;
  QList<qint64> extents_;
  QList<Shrink> shrinks_;
};

} // namespace passlens
