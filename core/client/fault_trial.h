#pragma once

#include "core/client/blame.h"

namespace passlens {

/// A run that went wrong: a step that stopped it, or one that changed its result.
struct Symptom {
  Plan plan;
  Step step;
  std::optional<Verdict> verdict;

  /// Nothing if there is no fault, or if it lies in loading the file.
  static std::optional<Symptom> of(const Session& finished, const std::optional<Verdict>& verdict);
  /// Equal for one fault in two inputs.
  QString mark() const;
  /// "canonicalize crashed with SIGSEGV".
  QString description() const;
  /// Of the op at fault, if that is known.
  Position source() const;
};

/// Whether another input has a fault. Destroying it cancels it.
class FaultTrial : public QObject {
public:
  using Done = std::function<void(std::optional<Symptom>)>;

  /// `run` has the input, and the passes of `wanted`.
  FaultTrial(protocol::Run run, Limits limits, const Symptom& wanted, RunSetup setup,
             Tolerance tolerance, Done done);

private:
  std::shared_ptr<Session> session_;
  Executor executor_;
  std::unique_ptr<Blame> blame_;
};

} // namespace passlens
