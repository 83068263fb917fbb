#pragma once

#include "core/client/document.h"
#include "core/client/page_store.h"
#include "core/client/run_files.h"
#include "core/client/selection.h"
#include "core/client/trials.h"
#include "core/client/workspace.h"
#include "core/model/problem.h"

namespace passlens {

/// All that the window shows: the document, the run on it, the current step and the selection.
/// Views read from here and tell it what the user did. They never talk to each other.
class Workbench : public QObject {
  Q_OBJECT

public:
  Workbench();

  Document& document() { return document_; }

  /// The reply may have to wait for the text of the selection's step.
  void askWorkspace(const Wanted& wanted, const std::function<void(const Workspace&)>& reply);
  /// All of it is taken as it is, so its risks must have the user's consent. `folder` is where the
  /// input's own file may be.
  void openWorkspace(const Workspace& workspace, const QString& folder);

  const Pipeline& pipeline() const { return pipeline_; }
  void setPipeline(const Pipeline& pipeline);
  /// What the pipeline is compared with.
  const Pipeline& baseline() const { return baseline_; }
  void setBaseline(const Pipeline& baseline);
  const Breakpoint& breakpoint() const { return breakpoint_; }
  void setBreakpoint(const Breakpoint& breakpoint);
  const LoadOptions& loadOptions() const { return loadOptions_; }
  /// The part and the upgrade last until another file is opened.
  void setLoadOptions(const LoadOptions& options);
  /// Of the latest run that has got so far.
  const Reading& reading() const { return reading_; }
  /// Whether the pipeline is the one that a crash reproducer brought with it.
  bool hasReproducersPipeline() const { return pipelineBeforeReproducer_.has_value(); }
  bool hasWorkspacesPipelines() const { return beforeWorkspace_.has_value(); }
  const TargetChoice& targetChoice() const { return targetChoice_; }
  /// Checks again, without running the passes again.
  void setTargetChoice(const TargetChoice& choice);
  /// The choice, filled in from the file.
  Target target() const;
  const Limits& limits() const { return limits_; }
  /// For the next run. Code is let out of the sandbox only until another file is opened.
  void setLimits(const Limits& limits) { limits_ = limits; }
  /// Every file that the run or its executions have read. No output may replace one.
  QStringList inputFiles() const;
  const RunFileWatcher& runFiles() const { return runFiles_; }

  void rerun();
  const QList<Omission>& omissions() const { return omissions_; }
  /// One for a single rewrite lasts until the run before it changes.
  void omit(const Omission& omission);
  void clearOmissions();

  // Inside a pass, the steps are its rewrites. These are always about the passes.
  /// Null until a file is open.
  const std::shared_ptr<Session>& passSession() const { return passes_.session; }
  Plan passPlan() const { return passes_.session ? passes_.session->plan() : Plan(); }
  /// The session's, with validation as it stands for the present target.
  const QList<Step>& passSteps() const { return passes_.steps; }
  StepIndex currentPass() const { return std::min(passes_.place, passes_.lastReachable()); }
  const History& passHistory() const { return isInside() ? passHistory_ : selection_.history(); }
  void goToPass(StepIndex step);

  /// Where to go once the rewrites are known. Nothing stays outside, at the pass.
  using Landing = std::function<std::optional<StepIndex>(const RewriteList&)>;
  bool canEnter(StepIndex pass) const;
  /// It takes a replay, during which any other move cancels it.
  void enter(StepIndex pass, const Landing& landing);
  bool isEntering() const { return entering_ != nullptr; }
  bool isInside() const { return isInside_; }
  /// Null unless the current step is a rewrite.
  const Rewrite* currentRewrite() const;

  const std::shared_ptr<Session>& session() const { return level().session; }
  bool isRunning() const { return session() && session()->isRunning(); }
  Plan plan() const { return session() ? session()->plan() : Plan(); }
  const QList<Step>& steps() const { return level().steps; }
  /// Null unless the step is over.
  const Step* step(StepIndex index) const;
  const QList<Problem>& problems() const { return problems_; }
  /// On the input.
  const Result<Report>& report() const { return report_; }
  bool isChecked() const { return report_ && !passes_.steps.isEmpty(); }
  void requestPage(StepIndex step, Wanted wanted, Reply<PagePtr> reply);

  /// While the run goes on, this may be a step that is still to come. The user's place is kept
  /// through a run that stops short of it.
  StepIndex current() const { return std::min(level().place, lastReachable()); }
  void goTo(StepIndex step);
  StepIndex lastReachable() const { return level().lastReachable(); }
  bool hidesUnchanged() const { return hidesUnchanged_; }
  void setHidesUnchanged(bool hides);
  /// Hides the steps that did nothing to the selected op, its origins or its heirs.
  bool showsOnlyTouching() const { return showsOnlyTouching_; }
  void setShowsOnlyTouching(bool only);
  /// The input and the current step are never hidden, nor an unchanged one with something to say.
  bool isHidden(StepIndex index) const;
  /// The nearest step that is not hidden, after (+1) or before (-1) another.
  std::optional<StepIndex> shownBeside(StepIndex step, int direction) const;

  Selection& selection() { return selection_; }
  Trials& trials() { return trials_; }
  /// Goes to a problem's step, and selects its op.
  void showProblem(int index);
  /// The next (+1) or previous (-1) one, around the end.
  void showProblemBeside(int direction);
  /// -1 before any is shown.
  int shownProblem() const { return shownProblem_; }

signals:
  void pipelineChanged();
  void baselineChanged();
  void breakpointChanged();
  void targetChanged();
  void readingChanged();
  void omissionsChanged();
  void sandboxRefused(const QString& call);
  void enteringFailed(const passlens::Error& error);
  /// All that was known of the steps is void: there is a new run, or a pass is entered or left.
  void runStarted();
  void runEnded();
  /// The plan, a step, which are hidden, or whether the run goes on.
  void stepsChanged();
  /// Another step is current, or the current one is over now.
  void currentChanged();
  void problemsChanged();

  void problemShown(const passlens::Problem& problem);

private:
  struct Level {
    std::shared_ptr<Session> session;
    std::unique_ptr<PageStore> pages;
    QList<Step> steps;
    StepIndex place;

    StepIndex lastReachable() const;
  };

  const Level& level() const { return isInside_ ? inside_ : passes_; }
  Level& level() { return isInside_ ? inside_ : passes_; }
  void switchLevel(bool isInside);
  void land(StepIndex pass, const Landing& landing);
  /// For a run in which ops may get other ids.
  void rerunAfresh();
  void takeDocument();
  void takeWorkspace(const Workspace& workspace);
  void returnTo(const Workspace& workspace);
  void takeReading();
  void addStep(const Step& step);
  void check();
  void setReport(Result<Report> report);
  void updateProblems();
  void announceSteps();

  Document document_;
  Pipeline pipeline_{.preset = "default"};
  Pipeline baseline_{.preset = "default"};
  Breakpoint breakpoint_;
  /// While its input is being opened.
  const Workspace* opening_ = nullptr;
  /// The user's own options and pipelines. What a workspace was allowed ends with it.
  std::optional<Workspace> beforeWorkspace_;
  TargetChoice targetChoice_;
  std::optional<Pipeline> pipelineBeforeReproducer_;
  LoadOptions loadOptions_;
  Reading reading_;
  Limits limits_;
  QTimer quietTyping_;
  RunFileWatcher runFiles_;

  QList<Omission> omissions_;
  Level passes_;
  /// Of the pass that was entered last.
  Level inside_;
  bool isInside_ = false;
  std::shared_ptr<Session> entering_;
  /// As it was when the pass was entered.
  History passHistory_;
  Result<Report> report_ = Report{defaultTarget(), {}};
  /// Whether the findings come from a question, rather than from the validation step.
  bool checksByItself_ = false;
  Interest checking_;
  QList<Problem> problems_;

  /// What the views were last told: the current step, and whether it was over.
  std::optional<std::pair<StepIndex, bool>> announced_;
  bool hidesUnchanged_ = false;
  bool showsOnlyTouching_ = false;
  Selection selection_;
  Trials trials_;
  int shownProblem_ = -1;
};

} // namespace passlens
