#pragma once

#include "core/client/run/timeline_stack.h"
#include "widgets/frame/pane.h"
#include "widgets/rewrites/breakpoint_chooser.h"
#include "widgets/rewrites/rewrites_model.h"

#include <QBoxLayout>
#include <QTreeWidget>

namespace passlens {

/// The inside of the pass that has been entered: its rewrites, and a tally for each pattern.
class RewritesView : public Pane {
  Q_OBJECT

public:
  RewritesView(TimelineStack& timelines, RunSettings& settings);

  BreakpointChooser& breakpoints() const { return *breakpoints_; }
  /// Puts the window's commands before the breakpoint, beside it, and after it.
  void addTools(const QList<QAction*>& stepping, const QList<QAction*>& running,
                const QList<QAction*>& experiments);

private:
  Task<> refresh() override;
  void showList(const RewriteList& list);
  QString invitation() const;

  TimelineStack& timelines_;
  BreakpointChooser* breakpoints_;
  QHBoxLayout* strip_;
  QStackedWidget* pages_;
  QLabel* outside_;
  RewritesModel* model_;
  QTreeView* list_;
  QTreeWidget* tallies_;
  std::weak_ptr<Session> listed_;
  bool isUpdating_ = false;
};

} // namespace passlens
