#pragma once

#include "core/client/fault_trial.h"

#include <list>

namespace passlens {

/// The smallest input so far that has a fault.
struct Reduction {
  QByteArray text;
  int ops = 0;
  int opsAtFirst = 0;
  Symptom symptom;
  /// For a wrong result.
  RunSetup setup;
  int trials = 0;
  QString mlirVersion;
  QStringList optTool;
  QList<Omission> omissions;
};

/// Takes ops out of a run's input for as long as its fault stays: halves first, then quarters, and
/// so on, a candidate on each core. Destroying it cancels it.
class Reducer : public QObject {
  Q_OBJECT

public:
  Reducer(std::shared_ptr<Session> finished, Symptom symptom, RunSetup setup, Tolerance tolerance);

  /// It has no text until the fault has been seen again.
  const Reduction& smallest() const { return smallest_; }

signals:
  void shrank();
  void finished(const passlens::Result<>& outcome);

private:
  struct Candidate {
    QList<OpId> ops;
    Interest asking;
    std::unique_ptr<FaultTrial> trial;
  };

  void recordValues();
  void start();
  void launch();
  void tryCandidate(const QList<OpId>& ops);
  std::optional<RunSetup> setupFor(const Cut& cut) const;
  void judge(std::list<Candidate>::iterator candidate, const Cut& cut, const RunSetup& setup,
             const std::optional<Symptom>& symptom);
  /// False once nothing is left to try.
  bool planRound();
  QList<Cut::Part> partsOfTier() const;
  void confirm();

  std::shared_ptr<Session> session_;
  Symptom symptom_;
  RunSetup setup_;
  QString entry_;

  Tolerance tolerance_;
  protocol::Run run_;
  Limits trialLimits_;
  Executor executor_;
  /// What each op gave at step 0, for inputs from files.
  QList<KeptValue> values_;
  Interest asking_;

  Reduction smallest_;
  Cut cut_;
  QList<OpId> removed_;
  int tier_ = -1;
  qsizetype chunk_ = 0;
  bool hasShrunk_ = false;
  std::deque<QList<OpId>> waiting_;
  std::list<Candidate> running_;
  std::unique_ptr<FaultTrial> confirmation_;
};

} // namespace passlens
