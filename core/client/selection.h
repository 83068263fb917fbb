#pragma once

#include "core/client/session.h"

namespace passlens {

/// The one selection of all views: a pick, and what stands for it in every other step.
class Selection : public QObject {
  Q_OBJECT

public:
  void pick(const Pick& pick);
  const Pick& lastPick() const { return pick_; }
  /// Ids belong to one run, so what is kept is the op at the same place in the file.
  void follow(std::shared_ptr<Session> session);
  /// For a session that has the same ids: it is inside a pass of the last one, or around it.
  void carryTo(std::shared_ptr<Session> session, const Pick& pick);

  /// Until the engine has answered, it has only the picked ops in their own step.
  const History& history() const { return history_; }
  QList<OpId> opsAt(StepIndex step) const { return history_.opsAt(step); }
  OpId chiefAt(StepIndex step) const { return history_.chiefAt(step); }
  /// Its place in the user's file.
  Position source() const { return pick_.source; }

signals:
  void picked();
  /// Another pick, or more of its history.
  void changed();

private:
  void askForHistory();

  std::shared_ptr<Session> session_;
  Pick pick_;
  History history_;
  Interest asking_;
};

} // namespace passlens
