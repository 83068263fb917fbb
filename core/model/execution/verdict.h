#pragma once

#include "core/model/execution/mismatch.h"
#include "core/model/run/rewrite.h"
#include "core/model/run/step.h"

namespace passlens {

/// Says whether a step's outputs agree with those of step 0.
enum class Agreement { Agrees, Differs, Unknown };

struct Verdict {
  Agreement agreement = Agreement::Agrees;
  /// The first step that differs, the step that could not be run, or else the last step.
  StepIndex step;
  /// The verdict was reached on this function, with these inputs.
  QString entry;
  InputChoice inputs;
  QList<Tensor> arguments;
  /// Names every function that was judged.
  QStringList entries;
  /// Counts the finite, defined numbers that the last judged step was held to.
  qint64 compared = 0;
  /// Describes the bound that decided.
  QString tolerance;
  /// Says why step 0 went to the JIT. It is empty if step 0 was interpreted.
  QString jitReason;
  /// Explains why the agreement is unknown.
  std::optional<Error> reason;
  std::optional<Mismatch> mismatch;
  /// Says why the fault of a step that differs may not be that of its pass.
  QString passDoubt;
  /// The op at fault in the step before, or the op that could not be run. It may be unset.
  Subject culprit;
  QString culpritName;
  /// The rewrite of the step that changes the result, if it was found.
  std::optional<Rewrite> rewrite;
  /// The first value of the step that differs, if it was found.
  std::optional<Mismatch> firstWrongValue;
  QStringList notes;
  /// It is false if the steps before one that differs have not been searched.
  bool isFirst = true;
  /// The user's command, if that judged the steps in place of an execution.
  QStringList test;

  /// Describes the verdict in a sentence or two.
  QString description(const Plan& plan) const;
};

} // namespace passlens
