#pragma once

#include "core/model/execution/execution.h"
#include "core/model/ir/listing.h"
#include "core/model/run/rewrite.h"
#include "core/model/run/step.h"
#include "core/model/tensor/comparison.h"

namespace passlens {

/// Says whether a step's outputs agree with those of step 0.
enum class Agreement { Agrees, Differs, Unknown };

/// The worst element of the first output that differs.
struct Mismatch {
  int output = 0;
  Tensor expected;
  Tensor observed;
  Comparison comparison;

  /// Whether a rerun with jittered inputs could still put the mismatch within the tolerance.
  bool mayBeRounding(const Tolerance& tolerance) const {
    return tolerance.isDefault() && expected.type.isFloat();
  }

  /// Returns text such as "element [0, 0] is -3.4028235e+38, not -inf (1 of 2 wrong)".
  QString description() const;
};

/// Finds the first output that differs. `jittered` may have no outputs, and is then ignored.
std::optional<Mismatch> firstMismatch(const Execution& expected, const Execution& observed,
                                      const Tolerance& tolerance, const Execution& jittered = {});

struct Verdict {
  Agreement agreement = Agreement::Agrees;
  /// The first step that differs, the step that could not be run, or else the last step.
  StepIndex step;
  /// The verdict was reached with these inputs.
  InputChoice inputs;
  QList<Tensor> arguments;
  /// Explains why the agreement is unknown.
  std::optional<Error> reason;
  std::optional<Mismatch> mismatch;
  /// The op at fault in the step before, or the op that could not be run. It may be unset.
  Subject culprit;
  QString culpritName;
  /// The rewrite of the step that changes the result, if it was found.
  std::optional<Rewrite> rewrite;
  /// The first value of the step that differs, if it was found.
  std::optional<Mismatch> firstWrongValue;
  QStringList notes;

  /// Describes the verdict in a sentence or two.
  QString description(const Plan& plan) const;
};

/// Sets the culprit and the first wrong value from the values captured in the step that differs
/// (`after`) and in the step before it. `listing` belongs to the later step.
void findCulprit(Verdict& verdict, const Execution& before, const Execution& after,
                 const Listing& listing, const Tolerance& tolerance);

} // namespace passlens
