#pragma once

#include "core/client/async/task.h"
#include "core/client/process/engine_process.h"
#include "core/model/pipeline/opt_command.h"
#include "core/os/mapped_file.h"

#include <QElapsedTimer>

#include <deque>

namespace passlens {

/// One run of a pipeline on one text, for as long as anybody looks at it, across the deaths of its
/// engines. When a pass kills the engine, its step is marked and the run ends. A later question
/// starts another engine, which makes the earlier steps again before it answers. From the first
/// step that does not come out as it did before, questions are refused.
class Session : public QObject, public std::enable_shared_from_this<Session> {
  Q_OBJECT

public:
  static std::shared_ptr<Session> start(protocol::Run request, Limits limits);
  /// Returns whether a step is over, and is a pass that the engine ran itself.
  bool canEnter(StepIndex step) const;
  /// Starts a session whose steps are the rewrites of one pass. They all arrive when it ends.
  std::shared_ptr<Session> into(StepIndex step) const;
  /// The list is empty unless this session was made by `into`.
  const RewriteList& rewrites() const { return rewrites_; }

  const Plan& plan() const { return plan_; }
  /// Returns the steps that are over.
  const QList<Step>& steps() const { return steps_; }
  bool isRunning() const { return isRunning_; }
  Task<> untilEnded();
  /// Returns a title such as "Step 3 · canonicalize".
  QString titleOf(StepIndex step) const;
  std::optional<StepIndex> lastStepWithIr() const;
  /// Returns why the run was refused, such as a wrong pipeline or a missing engine.
  const std::optional<Error>& refusal() const { return refusal_; }
  /// Returns the version of the MLIR that ran the passes, or "" if that is unknown.
  const QString& mlirVersion() const { return inputInfo_.mlirVersion; }
  /// The input info arrives before step 0 is over.
  const InputInfo& inputInfo() const { return inputInfo_; }
  const protocol::Run& request() const { return request_; }
  const RunConfig& config() const { return request_.config; }
  const Limits& limits() const { return limits_; }
  /// Returns the disabled patterns that had no effect in the steps that are over.
  QList<DisabledPattern> unusedDisabledPatterns() const;
  /// Returns a time limit that the finished steps are well within.
  double secondsThatShowAHang() const;
  /// Returns the start of a command line that reads the file as this run does.
  QStringList optTool() const { return optToolFor(config().loading, inputInfo_); }
  /// Returns 0 while there is no engine.
  qint64 engineProcessId() const { return engine_ ? engine_->processId() : 0; }

  /// Ends the run, and keeps the steps that are over.
  void stop();

  /// The question must be about a step that is over. The task keeps the session alive.
  template <class Question>
  Task<Result<typename Question::Answer>> ask(Question question) {
    co_return protocol::resultOf<typename Question::Answer>(
        co_await enqueue(question, question.step));
  }
  /// Returns a file with which `mlir-opt --run-reproducer` repeats what stopped the run.
  Task<Result<QByteArray>> reproducer();

signals:
  void planChanged();
  void stepFinished(const passlens::Step& step);
  void ended();
  /// The sandbox stopped the execution of a step at this call.
  void sandboxRefused(const QString& call);

private:
  struct Pending {
    protocol::Question question;
    StepIndex step;
    QPromise<protocol::Answer> answer;
    bool hasOutlivedEngine = false;
  };

  Session(protocol::Run request, Limits limits);
  void startEngine();
  Task<protocol::Answer> enqueue(protocol::Question question, StepIndex step);
  /// Fails the waiting questions about a step and all later ones.
  void refuseFrom(StepIndex step, const Error& error);
  void askNext();
  void withdrawCancelledGraph();
  void answer(const protocol::Answer& answer);
  void receive(const protocol::FromEngine& message);
  void receiveStep(const Step& step);
  void receiveRewrites(const RewriteList& list);
  /// If an entered pass died, replays it up to just before its death. Returns whether it does so.
  bool listUpToDeath(const Death& death);
  void recover(const Death& death);
  /// Returns a name such as "step 3 (cse)".
  QString nameOfStep(StepIndex step) const;
  /// Ends the run. No engine will answer about this step or a later one.
  void giveUpFrom(StepIndex step, const Error& error);
  /// Gives up and returns true if a file that was too large to copy has changed on disk.
  bool noticeChangedSource();
  void blameRunningPass(const Death& death);
  void dropEngine();
  void endRun();

  protocol::Run request_;
  /// Keeps the request's source readable, if that is a large file.
  std::shared_ptr<const MappedFile> mapped_;
  Limits limits_;
  Plan plan_{inputPass()};
  QList<Step> steps_;
  bool isRunning_ = true;
  std::optional<Error> refusal_;
  InputInfo inputInfo_;
  RewriteList rewrites_;
  /// A session inside a pass keeps the steps and the plan of the run around it.
  QList<Step> outerSteps_;
  Plan outerPlan_;
  std::optional<std::pair<StepIndex, Error>> givenUp_;

  EngineProcess::Handle engine_;
  /// This is the step that the engine works on, or would next. In a replay it lags behind `steps_`.
  StepIndex engineStep_;
  QElapsedTimer engineStepTime_;

  QTimer stepClock_;
  QTimer answerClock_;
  /// True while the engine owes an answer to the first of `questions_`.
  bool isAsking_ = false;
  bool isMakingSteps_ = false;
  /// True while the pass of `engineStep_` is over, and its result is being recorded.
  bool isRecording_ = false;
  /// Set once memory has run out with a pass and a question at work, either of which may be why.
  bool asksOnlyAfterSteps_ = false;
  std::deque<Pending> questions_;
};

} // namespace passlens
