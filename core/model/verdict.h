#pragma once

#include "core/model/execution.h"
#include "core/model/listing.h"
#include "core/model/rewrite.h"
#include "core/model/step.h"
#include "core/model/tensor/comparison.h"

namespace passlens {

/// Of a step's outputs, against step 0's.
enum class Agreement { Agrees, Differs, Unknown };

/// The worst element of the first output that differs.
struct Mismatch {
  int output = 0;
  Tensor expected;
  Tensor observed;
  Comparison comparison;

  /// Whether the default tolerance could still allow it, given the result of jittered inputs.
  bool mayBeRounding(const Tolerance& tolerance) const {
    return tolerance.isDefault() && expected.type.isFloat();
  }

  /// "element [0, 0] is -3.4028235e+38, not -inf (1 of 2 wrong)".
  QString description() const;
};

/// `jittered` is optional, and has no outputs if it is missing.
std::optional<Mismatch> firstMismatch(const Execution& expected, const Execution& observed,
                                      const Tolerance& tolerance, const Execution& jittered = {});

struct Verdict {
  Agreement agreement = Agreement::Agrees;
  /// The first that differs, the one that could not be run, or the last.
  StepIndex step;
  /// With which the verdict was reached.
  InputChoice inputs;
  QList<Tensor> arguments;
  /// Why it is unknown.
  std::optional<Error> reason;
  std::optional<Mismatch> mismatch;
  /// The op at fault, in the step before, or the one that could not be run. It may be missing.
  Subject culprit;
  QString culpritName;
  /// The one in the step that does the harm, if it was found.
  std::optional<Rewrite> rewrite;
  /// The first value of the step that differs, if it was found.
  std::optional<Mismatch> firstWrongValue;
  QStringList notes;

  /// In a sentence or two.
  QString description(const Plan& plan) const;
};

/// Sets the culprit and the first wrong value, from sweeps of the step that differs and of the one
/// before it. `listing` is the later one's.
void findCulprit(Verdict& verdict, const Execution& before, const Execution& after,
                 const Listing& listing, const Tolerance& tolerance);

} // namespace passlens
