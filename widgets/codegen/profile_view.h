#pragma once

#include "core/client/codegen/profiler.h"
#include "widgets/codegen/machine_code_view.h"

#include <QComboBox>
#include <QTreeWidget>

namespace passlens {

/// The time of a step against the one measured before, each op's share of it, and the assembly.
/// While it is on show, it measures every run.
class ProfileView : public Pane {
  Q_OBJECT

public:
  ProfileView(Timeline& passes, Profiler& profiler, MachineCodeStore& machineCode,
              RunSettings& settings);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  QString summary() const { return summary_->text(); }
  MachineCodeView& assembly() const { return *assembly_; }

private:
  Task<> refresh() override;
  void listSteps();
  void showProfile(const Profile& profile);
  void showSelection();

  Profiler& profiler_;
  QHBoxLayout* tools_;
  QComboBox* step_;
  QLabel* summary_;
  QTreeWidget* table_;
  MachineCodeView* assembly_;
};

/// Returns the label for a share of the time in a gutter.
CodeEdit::Label labelOfShare(double share);

} // namespace passlens
