#pragma once

#include "core/model/finding.h"
#include "core/model/pipeline.h"

namespace passlens {

enum class StepStatus { Ok, Findings, Failed, Crashed, TimedOut, OutOfMemory };

QString nameOf(StepStatus status);

struct OpCount {
  QString name;
  int count = 0;
  PASSLENS_FIELDS(OpCount, name, count)
};

/// The pattern or fold that an engine was busy with when it died.
struct Work {
  QString pattern;
  QString opName;
  Subject subject;
  /// If not, it is the latest of rewrites that went on and on.
  bool isUnderWay = true;
  PASSLENS_FIELDS(Work, pattern, opName, subject, isUnderWay)
};

/// What happened in one step. Its IR stays in the engine until it is asked for.
struct Step {
  StepIndex index;
  StepStatus status = StepStatus::Ok;
  /// False when the file did not parse, or the engine died in this step.
  bool hasIr = false;
  bool changed = false;
  int ops = 0;
  /// The ops whose origin in step 0 is known.
  int traced = 0;
  /// Sorted by name.
  QList<OpCount> opCounts;
  double milliseconds = 0;
  QList<Diagnostic> diagnostics;
  /// What the pass wrote to standard output and standard error.
  QString printed;
  /// Of a preset's validation.
  std::optional<Report> report;
  /// When the engine died: "canonicalize crashed with SIGSEGV", and the frames of a crash.
  QString cause;
  QStringList backtrace;
  std::optional<Work> work;
  /// The patterns and folds that applied, sorted.
  QStringList patterns;
  /// Whether it has the very ops of the step before, and so that step's listing.
  bool sharesListing = false;
  /// Of its IR, locations aside. A step that is made again must have the same.
  quint64 fingerprint = 0;
  /// The run's omissions that kept a pattern from being tried here, by index.
  QList<int> omissionsMet;

  bool killedEngine() const { return status >= StepStatus::Crashed; }
  bool stopsRun() const { return status >= StepStatus::Failed; }
  int countOf(const QString& opName) const;
  /// For another target. Only a validation step has one to replace.
  void replaceReport(const Report& other);
  /// "#0  frame", for the first of them.
  QStringList numberedFrames(qsizetype most = -1) const;
  PASSLENS_FIELDS(Step, index, status, hasIr, changed, ops, traced, opCounts, milliseconds,
                  diagnostics, printed, report, cause, backtrace, work, patterns, sharesListing,
                  fingerprint, omissionsMet)
};

/// The pass behind each step. The first entry, named "input", stands for loading.
using Plan = QList<PassSpec>;

PassSpec inputPass();

/// Finds a step by index, "last", a pass's name (its first use) or a stage's (its last step).
Result<StepIndex> findStep(const Plan& plan, const QString& name);

/// The first step that has the listing of `step`.
StepIndex firstWithListingOf(const QList<Step>& steps, StepIndex step);

struct OpTally {
  QString name;
  int count = 0;
  int change = 0;
  bool operator==(const OpTally&) const = default;
};

/// Each kind of op that either step has; the largest change first, then the largest count.
QList<OpTally> tallyOps(const Step& before, const Step& after);

/// The status, with the number of findings if there are any.
QString statusTextOf(const Step& step);

/// "+15" or "-3" ops, "±0" for another change, "same" for none.
QString changeTextOf(const Step& before, const Step& after);

/// Empty if it was not measured, as in a log.
QString timeTextOf(const Step& step);

} // namespace passlens
