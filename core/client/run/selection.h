#pragma once

#include "core/client/run/session.h"

namespace passlens {

/// Holds the selection that all views share: the picked ops, and their relatives in other steps.
class Selection : public QObject {
  Q_OBJECT

public:
  void pick(const Pick& pick);
  const Pick& lastPick() const { return pick_; }
  /// Op ids belong to one run, so only the selected position in the file is kept.
  void follow(std::shared_ptr<Session> session);

  /// Until the engine has answered, the history has only the picked ops in their own step.
  const History& history() const { return history_; }
  QList<OpId> opsAt(StepIndex step) const { return history_.opsAt(step); }
  OpId representativeAt(StepIndex step) const { return history_.representativeAt(step); }
  /// Returns the selection's position in the user's file.
  Position source() const { return pick_.source; }

signals:
  void picked();
  /// There is another pick, or more of its history is known.
  void changed();

private:
  void askForHistory();

  std::shared_ptr<Session> session_;
  Pick pick_;
  History history_;
  Job asking_;
};

} // namespace passlens
