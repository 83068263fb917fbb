#pragma once

#include "app/window/dock_layout.h"
#include "app/window/idle_panes.h"
#include "core/client/workbench.h"
#include "widgets/accuracy/accuracy_view.h"
#include "widgets/codegen/memory_view.h"
#include "widgets/codegen/profile_view.h"
#include "widgets/compare/compare_view.h"
#include "widgets/diff/diff_view.h"
#include "widgets/graph/graph_view.h"
#include "widgets/headroom/headroom_view.h"
#include "widgets/inspector/inspector_view.h"
#include "widgets/ir/ir_view.h"
#include "widgets/op_counts/op_counts_view.h"
#include "widgets/output/output_view.h"
#include "widgets/pipeline/pipeline_editor.h"
#include "widgets/problems/problems_view.h"
#include "widgets/results/results_view.h"
#include "widgets/results/tensors_view.h"
#include "widgets/rewrites/rewrites_view.h"
#include "widgets/source/code_view.h"
#include "widgets/source/script_view.h"
#include "widgets/source/source_view.h"
#include "widgets/timeline/function_chooser.h"
#include "widgets/timeline/step_finder.h"
#include "widgets/timeline/timeline_view.h"

#include <QMainWindow>
#include <QTabWidget>

namespace passlens {

/// The views of an open file, in their tabs and docks.
class Views : public QMainWindow {
  Q_OBJECT

public:
  explicit Views(Workbench& workbench);

  TimelineView* const timeline;
  StepFinder* const finder;
  FunctionChooser* const function;
  IrView* const ir;
  DiffView* const diff;
  SourceView* const source;
  CodeView* const code;
  PipelineEditor* const pipeline;
  ProblemsView* const problems;
  OutputView* const output;
  OpCountsView* const opCounts;
  GraphView* const graph;
  InspectorView* const inspector;
  ResultsView* const results;
  TensorsView* const tensors;
  RewritesView* const rewrites;
  HeadroomView* const headroom;
  AccuracyView* const accuracy;
  CompareView* const compare;
  MachineCodeView* const machineCode;
  ProfileView* const profile;
  MemoryView* const memory;
  ScriptView* const script;

  /// Brings a view to the front, wherever it is, and gives it the keyboard.
  void reveal(QWidget* view);
  /// Does the same, but leaves the keyboard where it is.
  void bringIntoView(QWidget* view);
  /// Returns the script while it has the keyboard, and else the front tab if that shows text.
  CodePane* frontText() const;
  /// Returns null unless the front tab shows a diff.
  SideBySide* frontDiff() const;
  /// A workspace keeps the main view that is in front by its name. An unknown name is ignored.
  QString frontName() const;
  void bringToFront(const QString& name);
  void resetLayout();
  /// An enlarged graph takes all room but the timeline's. The inspector or a wide tab takes the
  /// graph's room. The inspector and the comparison hide the details too.
  enum class Enlarged { Nothing, Graph, Inspector, Tab, Comparison };
  void enlarge(Enlarged view);
  Enlarged enlarged() const { return enlarged_; }
  /// Undoes any enlargement and returns the layout. Call this when the window closes.
  DockLayout takeDockLayout();
  /// The layout takes effect once the views are shown.
  void restoreLayout(const DockLayout& layout) { stored_ = layout; }

signals:
  void frontTextChanged();
  /// Says whether the input has any op of TOSA's, once that is known.
  void tosaChanged(bool hasTosa);

protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  QDockWidget* makeDock(const QString& name, QWidget* content);
  void followWorkbench();
  void followBackend();
  void followScript();
  void rearrangeFor(Enlarged view);
  void showTextOfProblem();
  void labelDetails();
  /// Gives the docks their stored arrangement, or else the usual one.
  void settleDocks();
  void arrangeAsUsual();
  /// Gives the default size to each dock that `isMeant` picks.
  void giveUsualSizes(const std::function<bool(QDockWidget*, Qt::Orientation)>& isMeant);
  void fitDetails();
  void fitTabs();
  QWidget* timelineWithFinder() const;

  Workbench& workbench_;
  QTabWidget* tabs_;
  QTabWidget* details_;
  /// Holds the graph, and the transform script if there is one.
  QTabWidget* beside_;
  QDockWidget* timelineDock_;
  QDockWidget* detailsDock_;
  QDockWidget* graphDock_;
  QDockWidget* inspectorDock_;
  IdlePanes* idlePanes_;
  Enlarged enlarged_ = Enlarged::Nothing;
  QByteArray usualState_;
  /// Keeps the height of the details dock while a tab that needs more is in front.
  int usualDetailsHeight_ = 0;
  bool isFirstRun_ = false;
  DockLayout stored_;
  /// Holds the window's size when the docks were last arranged. It is invalid until they are shown.
  QSize settledSize_;
  bool hasUserActed_ = false;
};

} // namespace passlens
