#pragma once

#include "core/client/run/run_settings.h"
#include "core/client/run/timeline.h"

namespace passlens {

/// Keeps a timeline's findings up to date with the chosen TOSA target. A new target is checked
/// without running the passes again.
class TargetCheck : public QObject {
  Q_OBJECT

public:
  TargetCheck(RunSettings& settings, Timeline& passes);

  const TargetChoice& choice() const { return settings_.config().target; }
  void setChoice(const TargetChoice& choice) { settings_.setTarget(choice); }
  /// Returns the choice, with what it leaves open filled in from the file.
  Target target() const;
  bool hasChecked() const { return passes_.report() && !passes_.steps().isEmpty(); }

signals:
  void changed();

private:
  void takeStep(const Step& step);
  void check();

  RunSettings& settings_;
  Timeline& passes_;
  /// True if the findings come from AskReport, rather than from the validation step.
  bool asksForReport_ = false;
  Job checking_;
};

/// For a step that MLIR could not parse or a pass that failed, the errors are the findings. Returns
/// nothing for a step that can be checked.
std::optional<Result<Report>> reportOnBrokenStep(const Session& session, const Step& step,
                                                 const TargetChoice& choice);

} // namespace passlens
