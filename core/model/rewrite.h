#pragma once

#include "core/model/step.h"

namespace passlens {

enum class RewriteKind { Pattern, Fold, Erase };

QString nameOf(RewriteKind kind);

/// "ReduceConverter<tosa::ReduceMaxOp>" for MLIR's name of a pattern's class. A fold, and a pattern
/// that is only a function, are named after their op.
QString patternNameOf(RewriteKind kind, QString debugName, const QString& opName);

/// One thing that a pass did, or one try of a pattern.
struct Rewrite {
  /// Those that applied count from 1. The others have 0.
  int index = 0;
  RewriteKind kind = RewriteKind::Pattern;
  QString pattern;
  QString opName;
  Subject subject;
  /// Why it did not apply, if the pattern says.
  QString reason;
  /// The names of ops.
  QStringList added;
  QStringList removed;
  QList<OpId> made;
  /// Changed or removed.
  QList<OpId> touched;
  QList<Diagnostic> diagnostics;

  /// "Pattern: its reason", of one that did not apply.
  QString refusalText() const;
  PASSLENS_FIELDS(Rewrite, index, kind, pattern, opName, subject, reason, added, removed, made,
                  touched, diagnostics)
};

struct PatternTally {
  QString pattern;
  qint64 tries = 0;
  qint64 successes = 0;
  double milliseconds = 0;
  PASSLENS_FIELDS(PatternTally, pattern, tries, successes, milliseconds)
};

/// The inside of one pass. As steps, 0 is the IR before it, k the IR after rewrite k, and the last
/// the IR at its end: a pass may change more by other means than patterns.
struct RewriteList {
  PassSpec pass;
  QList<Rewrite> rewrites;
  /// The slowest first.
  QList<PatternTally> tallies;
  Step end;
  /// Why the list may be incomplete.
  QString caveat;

  Plan plan() const;
  QList<Step> steps() const;
  PASSLENS_FIELDS(RewriteList, pass, rewrites, tallies, end, caveat)
};

/// Whether a plan is one of `RewriteList::plan`.
bool isInsidePass(const Plan& plan);

/// A pattern or fold that is switched off: everywhere, or on one op in one step.
struct Omission {
  QString pattern;
  std::optional<StepIndex> step;
  OpId op = OpId::None;
  /// "tosa.add of line 3".
  QString opTitle;

  static Omission of(const Rewrite& rewrite, StepIndex step);
  QString description() const;
  /// For one that kept nothing from being tried.
  QString idleNote() const;
  PASSLENS_FIELDS(Omission, pattern, step, op, opTitle)
};

/// Those that hold in a step.
QList<Omission> omissionsIn(StepIndex step, QList<Omission> all);

} // namespace passlens
