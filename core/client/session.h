#pragma once

#include "core/client/engine_limits.h"
#include "core/client/engine_process.h"
#include "core/model/opt_command.h"
#include "core/protocol/mapped_file.h"

#include <QElapsedTimer>

#include <deque>

namespace passlens {

/// One run of a pipeline on one text, for as long as anybody looks at it, across the deaths of its
/// engines. When a pass kills the engine, its step is marked and the run ends. A later question
/// starts another engine, which makes the earlier steps again before it answers. From the first
/// step that does not come out as it did before, questions are refused.
class Session : public QObject {
  Q_OBJECT

public:
  static std::shared_ptr<Session> start(protocol::Run request, Limits limits);
  /// Whether a step is over, and is a pass that this engine ran itself.
  bool canEnter(StepIndex step) const;
  /// Another session, whose steps are the rewrites of one of this one's. They all come at its end.
  std::shared_ptr<Session> into(StepIndex step) const;
  /// Of such a session.
  const RewriteList& rewrites() const { return rewrites_; }

  const Plan& plan() const { return plan_; }
  /// The steps that are over.
  const QList<Step>& steps() const { return steps_; }
  bool isRunning() const { return isRunning_; }
  std::optional<StepIndex> lastStepWithIr() const;
  /// Why there was no run: a wrong pipeline, say, or no engine.
  const std::optional<Error>& refusal() const { return refusal_; }
  const QString& mlirVersion() const { return mlirVersion_; }
  /// It is known before step 0 is over.
  const Reading& reading() const { return reading_; }
  const protocol::Run& request() const { return request_; }
  const Limits& limits() const { return limits_; }
  /// Those that kept no pattern from being tried in the steps that are over.
  QList<Omission> idleOmissions() const;
  /// A limit that the steps which did finish are well within.
  double secondsThatShowAHang() const;
  /// The start of a command that reads the file as this run does.
  QStringList optTool() const { return optToolFor(request_.options, reading_); }
  /// 0 while there is no engine.
  qint64 engineProcessId() const { return engine_ ? engine_->processId() : 0; }

  /// Ends the run, and keeps the steps that are over.
  void stop();

  /// The question is about a step that is over. The reply may come before this returns.
  template <class Question>
  void ask(const Question& question, Wanted wanted, const Reply<typename Question::Answer>& reply) {
    enqueue({question, question.step, std::move(wanted), [reply](const protocol::Answer& answer) {
               if (const auto* error = std::get_if<Error>(&answer))
                 reply(*error);
               else
                 reply(std::get<typename Question::Answer>(answer));
             }});
  }

  /// A file with which `mlir-opt --run-reproducer` repeats what stopped the run.
  void askReproducer(Wanted wanted, const Reply<QByteArray>& reply);

signals:
  void planChanged();
  void stepFinished(const passlens::Step& step);
  void ended();
  /// An execution of one of its steps was stopped at this call.
  void sandboxRefused(const QString& call);

private:
  struct Pending {
    protocol::Question question;
    StepIndex step;
    Wanted wanted;
    std::function<void(const protocol::Answer&)> reply;
    bool hasOutlivedEngine = false;
  };

  Session(protocol::Run request, Limits limits);
  void startEngine();
  void enqueue(Pending pending);
  void askNext();
  void withdrawUnwantedGraph();
  void answer(const protocol::Answer& answer);
  void receive(const protocol::FromEngine& message);
  void receiveStep(const Step& step);
  void receiveRewrites(const RewriteList& list);
  /// False unless it is a pass that was being listed, and can be again up to its death.
  bool listUpToDeath(const Death& death);
  void recover(const Death& death);
  /// "step 3 (cse)".
  QString nameOfStep(StepIndex step) const;
  /// Ends the run. No engine will answer about this step or a later one.
  void giveUpFrom(StepIndex step, const Error& error);
  /// True if it has given up, because a file that could not be copied has changed.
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
  QString mlirVersion_;
  Reading reading_;
  RewriteList rewrites_;
  /// Inside a pass: the steps of the run around it, and their passes.
  QList<Step> outerSteps_;
  Plan outerPlan_;
  std::optional<std::pair<StepIndex, Error>> givenUp_;

  EngineProcess::Handle engine_;
  /// The step that the engine works on, or would next. In a replay it is behind `steps_`.
  StepIndex engineStep_;
  QElapsedTimer engineStepTime_;

  QTimer stepClock_;
  QTimer answerClock_;
  /// Whether the engine owes an answer to the first of `questions_`.
  bool isAsking_ = false;
  bool isMakingSteps_ = false;
  /// Whether the pass of `engineStep_` is over, and its result is being recorded.
  bool isRecording_ = false;
  /// Set once memory has run out with a pass and a question at work, either of which may be why.
  bool asksOnlyAfterSteps_ = false;
  std::deque<Pending> questions_;
};

} // namespace passlens
