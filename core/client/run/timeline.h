#pragma once

#include "core/client/run/page_store.h"
#include "core/client/run/selection.h"
#include "core/model/run/problem.h"

namespace passlens {

/// Chooses which steps a timeline hides.
struct StepFilter {
  bool hidesUnchanged = false;
  /// Hides the steps that did nothing to the selected op, its origins or the ops derived from it.
  bool showsOnlyTouching = false;

  bool operator==(const StepFilter&) const = default;
};

/// The steps of one run, with the user's position and selection in them. The passes of a file, the
/// rewrites of a pass and the baseline of a comparison are all timelines.
///
/// A view reads its timeline and tells it what the user did. Views never talk to each other.
class Timeline : public QObject {
  Q_OBJECT

public:
  Timeline();

  /// Shows another run, or none. The position and the selected place in the file are kept.
  void follow(std::shared_ptr<Session> session);
  /// Call this before following a run of another file.
  void startOver(StepIndex position = {}, Position selected = {});

  /// Returns null until the timeline follows a run.
  const std::shared_ptr<Session>& session() const { return session_; }
  bool isRunning() const { return session_ && session_->isRunning(); }
  /// Comes from the latest run that has read its input, so it stays valid while the user types.
  const InputInfo& inputInfo() const { return inputInfo_; }
  const SourceTraits& source() const { return inputInfo_.source; }

  /// Whether the file's text has been read as MLIR before, but cannot be now.
  bool hasBrokenEdit() const;

  Plan plan() const { return session_ ? session_->plan() : Plan(); }
  /// Returns the steps that are over. Validation steps reflect the latest report.
  const QList<Step>& steps() const { return steps_; }
  /// Returns null unless the step is over.
  const Step* step(StepIndex index) const;
  QString titleOf(StepIndex step) const { return session_ ? session_->titleOf(step) : QString(); }
  /// `name` picks a function or a scope of the page.
  Task<Result<PagePtr>> page(StepIndex step, const QString& name = {}) const {
    return pages_->page(step, name);
  }

  /// The views show only this function, and the steps that changed it. It is empty for all.
  const QString& function() const { return function_; }
  void setFunction(const QString& function);
  /// Returns what a step did to the module, or to the function once that is known.
  std::optional<StepEffect> effectOf(StepIndex index) const;

  /// While the run goes on, this may be a step that is still to come. The user's position is kept
  /// through a run that stops short of it.
  StepIndex current() const { return std::min(position_, lastReachable()); }
  StepIndex lastReachable() const;
  void goTo(StepIndex step);
  /// Goes to a step of a run that has only just started, once its plan is known.
  void awaitStep(StepIndex step);

  /// Whether LLVM IR and assembly follow the last step.
  bool hasBackend() const;
  /// While the user is at one of those, `current` is the last step.
  std::optional<BackendStage> backendStage() const { return backendStage_; }
  void goToBackend(BackendStage stage);

  const StepFilter& filter() const { return filter_; }
  void setFilter(StepFilter filter);
  /// Never hides the input or the current step. `hidesUnchanged` spares a step that has messages.
  bool isHidden(StepIndex index) const;
  /// Returns the nearest step that is not hidden, after (+1) or before (-1) another.
  std::optional<StepIndex> shownBeside(StepIndex step, int direction) const;

  Selection& selection() { return selection_; }

  /// Returns the findings on the input, which `problems` includes too.
  const Result<Report>& report() const { return report_; }
  void setReport(Result<Report> report);
  /// Sets what the back end has said of the last step, which `problems` includes too.
  void setBackendProblems(const QList<Problem>& problems);
  const QList<Problem>& problems() const { return problems_; }
  /// Goes to a problem's step, and selects its op.
  void showProblem(int index);
  /// Shows the next (+1) or previous (-1) problem, and wraps around at the ends.
  void showProblemBeside(int direction);
  /// Returns -1 until a problem is shown.
  int shownProblem() const { return shownProblem_; }

signals:
  void startedOver();
  /// The timeline follows another run, so all that was known of the steps is out of date.
  void restarted();
  void inputInfoChanged();
  void stepAdded(const passlens::Step& step);
  void ended();
  /// The plan, a step, the set of hidden steps, or whether the run goes on has changed.
  void stepsChanged();
  /// `goTo` was called, even if for the current step.
  void moved();
  /// Another step is current, or the current one has just finished.
  void currentChanged();
  void backendStageChanged();
  void functionChanged();
  void reportChanged();
  void problemsChanged();
  void problemShown();
  /// The sandbox stopped the execution of a step at this call.
  void sandboxRefused(const QString& call);

private:
  void addStep(const Step& step);
  void takeInputInfo();
  void updateProblems();
  void announceSteps();
  void moveTo(StepIndex position, std::optional<BackendStage> stage);
  Task<> findEffects();

  std::shared_ptr<Session> session_;
  std::shared_ptr<PageStore> pages_;
  InputInfo inputInfo_;
  QList<Step> steps_;
  StepIndex position_;
  std::optional<BackendStage> backendStage_;
  bool hasEverParsed_ = false;
  /// Holds what the views were last told: the current step, and whether it was over.
  std::optional<std::pair<StepIndex, bool>> announced_;
  StepFilter filter_;
  QString function_;
  /// What the first steps did to the function.
  QList<StepEffect> effects_;
  Job findingEffects_;
  Selection selection_;
  Result<Report> report_ = Report{defaultTarget(), {}};
  QList<Problem> problems_;
  QList<Problem> backendProblems_;
  int shownProblem_ = -1;
};

} // namespace passlens
