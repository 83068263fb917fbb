#pragma once

#include "core/client/run/timeline_stack.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QTabWidget>

namespace passlens {

/// Takes the room of the inspector until an op is selected, and that of the details, but for their
/// tabs, while they would show an empty list of problems.
class IdlePanes : public QObject {
public:
  /// The problems are the first tab of `details`.
  IdlePanes(QMainWindow& views, TimelineStack& timelines, QDockWidget* inspector,
            QDockWidget* details);

  /// Calls `use` while both have their room, as they must when a layout is saved or restored.
  void whileShown(const std::function<void()>& use);
  /// These give a pane its room until another file is opened.
  void wantInspector();
  void wantProblems();
  void startOver();

private:
  void fit();
  void setInspectorIdle(bool isIdle);
  void setDetailsIdle(bool areIdle);

  QMainWindow& views_;
  TimelineStack& timelines_;
  QDockWidget* inspector_;
  QDockWidget* details_;
  QTabWidget* tabs_;
  bool wantsInspector_ = false;
  bool wantsProblems_ = false;
  bool hasProblems_ = false;
  /// An inspector that the user has closed is not idle, and so does not come back by itself.
  bool isInspectorIdle_ = false;
  /// It is the height to go back to while the details are idle, and else 0.
  int detailsHeight_ = 0;
  bool isPaused_ = false;
};

} // namespace passlens
