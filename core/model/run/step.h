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

/// What a log leaves open about one of its steps.
struct Doubts {
  /// Says why the IR may not be the compiler's whole module.
  QString ir;
  /// Says why the step's change may not be that of its pass.
  QString pass;
  /// The step has only its own dump.
  bool isAlone = false;
  /// The step lacks some ops of the module.
  bool isPartial = false;
  /// The log lacks the IR on one side of the pass.
  bool isChangeUnknown = false;
  /// Step 0 has the log's first dump, which was made after a pass.
  bool lacksInput = false;
  /// The pass has a dump on each side, so no other can have made the change.
  bool hasBothSides = false;

  /// Returns all of it in sentences, or an empty string.
  QString description() const;
  PASSLENS_FIELDS(Doubts, ir, pass, isAlone, isPartial, isChangeUnknown, lacksInput, hasBothSides)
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
  /// A hash of the IR without its locations. A recomputed step must have the same fingerprint. If
  /// the pass has a scope, the hash is of that op alone.
  quint64 fingerprint = 0;
  /// Indexes the run's disabled patterns that kept a pattern from being tried in this step.
  QList<int> disabledPatternsMet;
  Doubts doubts;
  /// The step to compare with, and the ops gained, if the step before shows other ops.
  std::optional<StepIndex> base;
  std::optional<int> growth;
  bool hasElidedConstants = false;

  bool killedEngine() const { return status >= StepStatus::Crashed; }
  bool stopsRun() const { return status >= StepStatus::Failed; }
  StepIndex baseStep() const { return base.value_or(std::max(index.previous(), StepIndex())); }
  int countOf(const QString& opName) const;
  /// Replaces the report with one for another target. Only a validation step has a report.
  void replaceReport(const Report& other);
  /// Formats the first `most` frames of the backtrace as "#0  frame". -1 means all.
  QStringList numberedFrames(qsizetype most = -1) const;
  PASSLENS_FIELDS(Step, index, status, hasIr, changed, ops, traced, opCounts, milliseconds,
                  diagnostics, printed, report, cause, backtrace, work, patterns, sharesListing,
                  fingerprint, disabledPatternsMet, doubts, base, growth, hasElidedConstants)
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

/// What a step did to the module, or to one function.
struct StepEffect {
  int ops = 0;
  int growth = 0;
  bool changed = false;
  bool isKnown = true;

  /// Returns "+15" or "-3" for a change in op count, "±0" for another change, "same" or "?".
  QString text() const;
  PASSLENS_FIELDS(StepEffect, ops, growth, changed, isKnown)
};

StepEffect effectOf(const Step& before, const Step& after);
/// Returns the text of the effect, or an empty string if the step has no IR.
QString changeTextOf(const Step& before, const Step& after);

/// Returns an empty string if the time was not measured, as in a log.
QString timeTextOf(const Step& step);

} // namespace passlens
