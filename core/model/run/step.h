#pragma once

#include "core/model/pipeline/pipeline.h"
#include "core/model/tosa/finding.h"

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
  /// If false, this is only the latest rewrite of a pass that did not stop rewriting.
  bool isUnderWay = true;
  PASSLENS_FIELDS(Work, pattern, opName, subject, isUnderWay)
};

/// What happened in one step. Its IR stays in the engine until it is asked for.
struct Step {
  StepIndex index;
  StepStatus status = StepStatus::Ok;
  /// A step has no IR if the file did not parse, or the engine died in it.
  bool hasIr = false;
  bool changed = false;
  int ops = 0;
  /// Counts the ops whose origin in step 0 is known.
  int traced = 0;
  /// The counts are sorted by op name.
  QList<OpCount> opCounts;
  double milliseconds = 0;
  QList<Diagnostic> diagnostics;
  /// What the pass wrote to standard output and standard error.
  QString printed;
  /// Only a preset's validation step has a report.
  std::optional<Report> report;
  /// If the engine died, these hold "canonicalize crashed with SIGSEGV" and a crash's frames.
  QString cause;
  QStringList backtrace;
  std::optional<Work> work;
  /// The patterns and folds that applied, sorted.
  QStringList patterns;
  /// Whether the step has exactly the ops of the step before, and so shares its listing.
  bool sharesListing = false;
  /// A hash of the IR without its locations. A recomputed step must have the same fingerprint.
  quint64 fingerprint = 0;
  /// Indexes the run's disabled patterns that kept a pattern from being tried in this step.
  QList<int> disabledPatternsMet;

  bool killedEngine() const { return status >= StepStatus::Crashed; }
  bool stopsRun() const { return status >= StepStatus::Failed; }
  int countOf(const QString& opName) const;
  /// Replaces the report with one for another target. Only a validation step has a report.
  void replaceReport(const Report& other);
  /// Formats the first `most` frames of the backtrace as "#0  frame". -1 means all.
  QStringList numberedFrames(qsizetype most = -1) const;
  PASSLENS_FIELDS(Step, index, status, hasIr, changed, ops, traced, opCounts, milliseconds,
                  diagnostics, printed, report, cause, backtrace, work, patterns, sharesListing,
                  fingerprint, disabledPatternsMet)
};

/// The pass behind each step. The first entry, named "input", stands for loading.
using Plan = QList<PassSpec>;

PassSpec inputPass();

/// Finds a step by index, "last", a pass's name (its first use) or a stage's (its last step).
Result<StepIndex> findStep(const Plan& plan, const QString& name);

/// Returns the first step that shares its listing with `step`.
StepIndex firstWithListingOf(const QList<Step>& steps, StepIndex step);

struct OpTally {
  QString name;
  int count = 0;
  int change = 0;
  bool operator==(const OpTally&) const = default;
};

/// Tallies each kind of op in either step, by the largest change and then the largest count.
QList<OpTally> tallyOps(const Step& before, const Step& after);

/// Returns the name of the status, or the number of findings if there are any.
QString statusTextOf(const Step& step);

/// Returns "+15" or "-3" for a change in op count, "±0" for another change, and "same" for none.
QString changeTextOf(const Step& before, const Step& after);

/// Returns an empty string if the time was not measured, as in a log.
QString timeTextOf(const Step& step);

} // namespace passlens
