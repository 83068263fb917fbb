#pragma once

#include "core/client/run/timeline.h"

namespace passlens {

/// Holds the timeline of a run's passes and, on top of it, the timeline of the rewrites of a pass
/// that the user has entered. Any move among the passes leaves the pass.
class TimelineStack : public QObject {
  Q_OBJECT

public:
  /// Chooses the rewrite to go to once all are known. Returning nullopt cancels entering the pass.
  using Landing = std::function<std::optional<StepIndex>(const RewriteList&)>;

  TimelineStack();

  Timeline& passes() { return passes_; }
  Timeline& rewrites() { return rewrites_; }
  /// Returns the timeline that the user is stepping through.
  Timeline& top() { return isInsidePass_ ? rewrites_ : passes_; }
  bool isInsidePass() const { return isInsidePass_; }
  /// Returns null unless the top timeline's current step is a rewrite.
  const Rewrite* currentRewrite() const;

  bool canEnter(StepIndex pass) const;
  /// Entering replays the pass, unless it was entered last. A move during the replay cancels it.
  void enter(StepIndex pass, Landing landing);
  bool isEntering() const { return entering_.isRunning(); }
  void cancelEntering();
  void leave() { passes_.goTo(passes_.current()); }

  void setFilter(StepFilter filter);

signals:
  /// Either timeline's steps, position or problems, the top, or `isEntering` has changed.
  void changed();
  void topChanged();
  void enteringFailed(const passlens::Error& error);

private:
  Task<> listAndLand(StepIndex pass, Landing landing);
  void setInsidePass(bool isInside);
  void carrySelectionIn();
  void carrySelectionOut();

  Timeline passes_;
  /// Keeps the pass that was entered last, so that entering it again needs no replay.
  Timeline rewrites_;
  bool isInsidePass_ = false;
  bool hasPickedInside_ = false;
  bool isCarrying_ = false;
  Job entering_;
};

} // namespace passlens
