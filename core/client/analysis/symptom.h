#pragma once

#include "core/client/analysis/step_search.h"

namespace passlens {

/// A run that went wrong: a step that stopped it, or one that changed its result.
struct Symptom {
  Plan plan;
  Step step;
  std::optional<Verdict> verdict;

  /// Returns nullopt if there is no fault, or if the fault lies in loading the file.
  static std::optional<Symptom> of(const Session& finished, const std::optional<Verdict>& verdict);
  /// Returns a signature that is equal for the same fault in two inputs.
  QString mark() const;
  /// Returns a text such as "canonicalize crashed with SIGSEGV".
  QString description() const;
  /// Returns the position of the op at fault, if that is known.
  Position source() const;
};

/// Runs another input through the passes of `wanted`, and returns its symptom if that is the same.
Task<std::optional<Symptom>> reproduce(Symptom wanted, RunConfig config, Limits limits,
                                       RunSetup setup, double secondsToExecute);

} // namespace passlens
