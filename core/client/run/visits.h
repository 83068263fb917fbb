#pragma once

#include "core/client/run/timeline.h"

#include <QTimer>

namespace passlens {

/// Remembers the steps and ops that the user has been at in a timeline's run, for back and forward.
class Visits : public QObject {
  Q_OBJECT

public:
  Visits(Timeline& timeline, QObject* parent);

  /// The direction is -1 for back, and +1 for forward.
  bool canGo(int direction) const;
  void go(int direction);

signals:
  void changed();

private:
  struct Place {
    StepIndex step;
    Pick pick;
    bool operator==(const Place&) const = default;
  };

  void record();

  Timeline& timeline_;
  QList<Place> places_;
  qsizetype current_ = -1;
  /// One act of the user's may change both the step and the selection.
  QTimer due_;
};

} // namespace passlens
