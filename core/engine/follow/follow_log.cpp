#include "core/engine/follow/follow.h"
#include "core/model/formats/log_steps.h"
#include "core/model/formats/splice.h"
#include "core/model/size_limits.h"
#include "core/model/words.h"
#include "core/protocol/mapped_file.h"

namespace passlens {

namespace {

/// Reading a dump again is quick, unlike running a pass again.
constexpr qint64 mostBytesKept = 128 << 20;

/// Where each step's text is in the log. It outlives the run, for the steps that are read again.
class LogIndex {
public:
  LogIndex(Log log, const QByteArray& source)
      : source_(source), mapped_(MappedFile::behind(source)), log_(std::move(log)),
        steps_(stepsOf(log_)), isDumpAlone_(steps_.size()) {}

  const std::vector<LogStep>& steps() const { return steps_; }

  Spliced read(StepIndex step, const QByteArray& before) {
    const Dump* dump = steps_[step.value].dump;
    Spliced whole = dump ? splice(before, *dump) : Spliced{before};
    isDumpAlone_[step.value] = whole.isDumpAlone;
    if (mapped_)
      mapped_->releasePages();
    return whole;
  }

  QByteArray readAgain(QByteArray text, StepIndex from, StepIndex to) {
    StepIndex step = to;
    while (step > from.next() && !isDumpAlone_[step.value])
      step = step.previous();
    if (isDumpAlone_[step.value])
      text.clear();
    for (; step <= to; step = step.next())
      text = read(step, text).text;
    return text;
  }

private:
  QByteArray source_;
  std::shared_ptr<const MappedFile> mapped_;
  Log log_;
  std::vector<LogStep> steps_;
  std::vector<std::atomic<bool>> isDumpAlone_;
};

} // namespace

Result<> followLog(const Log& log, const protocol::Run& request, TextRecorder& recorder,
                   const Send& send) {
  if (std::ssize(log.dumps) > most::dumps)
    return Error{"the log is over the limit of " + grouped(most::dumps) + " dumps"};
  const auto reader = std::make_shared<LogIndex>(log, request.source);
  const std::vector<LogStep>& steps = reader->steps();
  recorder.keepWithin(std::min(request.snapshotBytes, mostBytesKept),
                      std::bind_front(&LogIndex::readAgain, reader));
  Plan plan;
  for (const LogStep& step : steps)
    plan += step.pass;
  if (plan.isEmpty())
    return Error{"this is a log of passes, but no dump in it holds IR", Fault::Ir};
  const auto last = findStep(plan, request.until);
  if (!last)
    return last.error();
  plan.resize(last->value + 1);
  send(protocol::Planned{plan});

  for (StepIndex index; index <= request.stopAfter.value_or(*last); index = index.next()) {
    const LogStep& logged = steps[index.value];
    const Spliced whole = reader->read(index, recorder.latestText());
    Step step{.index = index,
              .status = logged.hasFailed ? StepStatus::Failed : StepStatus::Ok,
              .diagnostics = logged.diagnostics,
              .printed = logged.printed};
    recorder.record(step, whole.text, [&](const Sketch& sketch, size_t op) {
      const Position place = sketch.ops[op].position;
      const int line = place.line - whole.firstLine;
      return line < 0 || line >= whole.lineCount
                 ? Position()
                 : Position{logged.dump->line + line, place.column - whole.indent};
    });
    send(step);
  }
  return {};
}

} // namespace passlens
