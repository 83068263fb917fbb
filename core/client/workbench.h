#pragma once

#include "core/client/document.h"
#include "core/client/page_store.h"
#include "core/client/selection.h"
#include "core/client/trials.h"
#include "core/model/problem.h"

namespace passlens {

/// All that the window shows: the document, the run on it, the current step and the selection.
/// Views read from here and tell it what the user did. They never talk to each other.
class Workbench : public QObject {
  Q_OBJECT

public:
  Workbench();

  Document& document() { return document_; }

  const Pipeline& pipeline() const { return pipeline_; }
  void setPipeline(const Pipeline& pipeline);
  const LoadOptions& loadOptions() const { return loadOptions_; }
  /// The part and the upgrade last until another file is opened.
  void setLoadOptions(const LoadOptions& options);
  /// Of the latest run that has got so far.
  const Reading& reading() const { return reading_; }
  /// Whether the pipeline is the one that a crash reproducer brought with it.
  bool hasReproducersPipeline() const { return pipelineBeforeReproducer_.has_value(); }
  const TargetChoice& targetChoice() const { return targetChoice_; }
  /// Checks again, without running the passes again.
  void setTargetChoice(const TargetChoice& choice);
  /// The choice, filled in from the file.
  Target target() const;
  const Limits& limits() const { return limits_; }
  /// For the next run.
  void setLimits(const Limits& limits) { limits_ = limits; }

  void rerun();
  /// Null until a file is open.
  const std::shared_ptr<Session>& session() const { return session_; }
  bool isRunning() const { return session_ && session_->isRunning(); }
  Plan plan() const { return session_ ? session_->plan() : Plan(); }
  /// The session's, with validation as it stands for the present target.
  const QList<Step>& steps() const { return steps_; }
  /// Null unless the step is over.
  const Step* step(StepIndex index) const;
  const QList<Problem>& problems() const { return problems_; }
  bool isChecked() const { return report_ && !steps_.isEmpty(); }
  void requestPage(StepIndex step, Wanted wanted, Reply<PagePtr> reply);

  /// While the run goes on, this may be a step that is still to come. The user's place is kept
  /// through a run that stops short of it.
  StepIndex current() const { return std::min(place_, lastReachable()); }
  void goTo(StepIndex step);
  StepIndex lastReachable() const;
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
  void targetChanged();
  void readingChanged();
  /// All that was known of the steps is void.
  void runStarted();
  void runEnded();
  /// The plan, a step, which are hidden, or whether the run goes on.
  void stepsChanged();
  /// Another step is current, or the current one is over now.
  void currentChanged();
  void problemsChanged();

  void problemShown(const passlens::Problem& problem);

private:
  void takeDocument();
  void takeReading();
  void addStep(const Step& step);
  void check();
  void setReport(Result<Report> report);
  void updateProblems();
  void announceSteps();

  Document document_;
  Pipeline pipeline_{.preset = "default"};
  TargetChoice targetChoice_;
  std::optional<Pipeline> pipelineBeforeReproducer_;
  LoadOptions loadOptions_;
  Reading reading_;
  Limits limits_;
  QTimer quietTyping_;

  std::shared_ptr<Session> session_;
  std::unique_ptr<PageStore> pages_;
  QList<Step> steps_;
  Result<Report> report_ = Report{defaultTarget(), {}};
  /// Whether the findings come from a question, rather than from the validation step.
  bool checksByItself_ = false;
  Interest checking_;
  QList<Problem> problems_;

  StepIndex place_;
  /// What the views were last told: the current step, and whether it was over.
  std::optional<std::pair<StepIndex, bool>> announced_;
  bool hidesUnchanged_ = false;
  bool showsOnlyTouching_ = false;
  Selection selection_;
  Trials trials_;
  int shownProblem_ = -1;
};

} // namespace passlens
