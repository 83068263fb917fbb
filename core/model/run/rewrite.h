#pragma once

#include "core/model/run/step.h"

namespace passlens {

QString nameOf(RewriteKind kind);

/// Shortens MLIR's debug name of a pattern, as in "ReduceConverter<tosa::ReduceMaxOp>". A fold, and
/// a pattern that is only a function, are named after their op.
QString patternNameOf(RewriteKind kind, QString debugName, const QString& opName);

/// A value of a transform script, and what it holds.
struct Handle {
  /// The position of the op that defines the handle, or of a block argument's name.
  FilePlace place;
  /// The number of the result, or -1 for a block argument.
  int result = -1;
  /// A handle to values holds the ops that define them.
  QList<OpId> ops;
  /// A parameter holds attributes, which are printed here.
  QString text;
  PASSLENS_FIELDS(Handle, place, result, ops, text)
};

/// One thing that a pass did, or one try of a pattern.
struct Rewrite {
  /// Rewrites that applied count from 1. A failed try has 0.
  int index = 0;
  RewriteKind kind = RewriteKind::Pattern;
  QString pattern;
  QString opName;
  Subject subject;
  /// Says why the pattern did not apply, if it gave a reason.
  QString reason;
  /// These hold the names of the ops that were added and removed.
  QStringList added;
  QStringList removed;
  QList<OpId> made;
  /// The ops that were changed or removed.
  QList<OpId> touched;
  QList<Diagnostic> diagnostics;
  /// A transform op has its place in the script, its handles, and the patterns that it applied.
  FilePlace script;
  QList<Handle> handles;
  QStringList patterns;

  /// Only a pattern or a fold can be switched off.
  bool canBeDisabled() const { return kind == RewriteKind::Pattern || kind == RewriteKind::Fold; }
  /// Returns "Pattern: its reason" for a pattern that did not apply.
  QString refusalText() const;
  PASSLENS_FIELDS(Rewrite, index, kind, pattern, opName, subject, reason, added, removed, made,
                  touched, diagnostics, script, handles, patterns)
};

struct PatternTally {
  QString pattern;
  qint64 tries = 0;
  qint64 successes = 0;
  double milliseconds = 0;
  PASSLENS_FIELDS(PatternTally, pattern, tries, successes, milliseconds)
};

/// Adds up the tallies of each pattern, and puts the slowest first.
QList<PatternTally> summedByName(const QList<PatternTally>& tallies);

/// The rewrites of one pass. Step 0 is the IR before the pass, step k the IR after rewrite k, and
/// the last step the IR at its end, since a pass may also change the IR without patterns.
struct RewriteList {
  PassSpec pass;
  QList<Rewrite> rewrites;
  /// The slowest pattern comes first.
  QList<PatternTally> tallies;
  Step end;
  /// Says why the list may be incomplete.
  QString caveat;

  Plan plan() const;
  QList<Step> steps() const;
  PASSLENS_FIELDS(RewriteList, pass, rewrites, tallies, end, caveat)
};

/// A pattern or fold that is switched off: everywhere, or on one op in one step.
struct DisabledPattern {
  QString pattern;
  std::optional<StepIndex> step;
  OpId op = OpId::None;
  /// The title describes the op, as in "tosa.add of line 3".
  QString opTitle;

  static DisabledPattern of(const Rewrite& rewrite, StepIndex step);
  QString description() const;
  /// Returns the note for a disabled pattern that no pass tried.
  QString unusedNote() const;
  PASSLENS_FIELDS(DisabledPattern, pattern, step, op, opTitle)
};

} // namespace passlens
