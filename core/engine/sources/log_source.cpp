// This source reads its steps from a log of IR dumps that another program printed.

#include "core/engine/sources/text_source.h"
#include "core/model/common/size_limits.h"
#include "core/model/common/words.h"
#include "core/model/formats/log_steps.h"
#include "core/model/formats/splice.h"
#include "core/os/mapped_file.h"

namespace passlens {

namespace {

/// The budget is small, since reading a dump again is quick, unlike running a pass again.
constexpr qint64 mostBytesKept = 128 << 20;

/// Locates each step's text in the log. It outlives `run`, so that dropped steps can be reread.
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

class LogSource final : public TextSource {
public:
  explicit LogSource(SourceRequest& request) : TextSource(request) {}

  Result<> run() override;
};

Result<> LogSource::run() {
  request().info = {};
  request().announce({.kind = "log",
                      .runsPipeline = false,
                      .bringsPasses = true,
                      .entersPasses = false,
                      .parsesSteps = false});
  const Log& log = request().log;
  if (std::ssize(log.dumps) > most::dumps)
    return Error{"the log is over the limit of " + grouped(most::dumps) + " dumps"};
  const auto reader = std::make_shared<LogIndex>(log, request().config.source);
  const std::vector<LogStep>& steps = reader->steps();
  keepWithin(std::min(request().run.snapshotBytes, mostBytesKept),
             std::bind_front(&LogIndex::readAgain, reader));
  Plan plan;
  for (const LogStep& step : steps)
    plan += step.pass;
  if (plan.isEmpty())
    return Error{"this is a log of passes, but no dump in it holds IR", Fault::Ir};
  const auto last = findStep(plan, request().run.until);
  if (!last)
    return last.error();
  plan.resize(last->value + 1);
  request().send(protocol::Planned{plan});

  for (StepIndex index; index <= request().run.stopAfter.value_or(*last); index = index.next()) {
    const LogStep& logged = steps[index.value];
    const Spliced whole = reader->read(index, latestText());
    Step step{.index = index,
              .status = logged.hasFailed ? StepStatus::Failed : StepStatus::Ok,
              .diagnostics = logged.diagnostics,
              .printed = logged.printed};
    record(step, whole.text, [&](const Sketch& sketch, size_t op) {
      const Position place = sketch.ops[op].position;
      const int line = place.line - whole.firstLine;
      return line < 0 || line >= whole.lineCount
                 ? Position()
                 : Position{logged.dump->line + line, place.column - whole.indent};
    });
    request().send(step);
  }
  return {};
}

} // namespace

OpenedSource openLog(SourceRequest& request) {
  const std::vector<Dump>& dumps = request.log.dumps;
  if (dumps.size() > 1)
    return {std::make_unique<LogSource>(request)};
  // One dump is a module that was copied from a log, unless other output keeps it from parsing.
  if (dumps.empty() || dumps[0].ir.empty() || QByteArrayView(dumps[0].output).trimmed().isEmpty() ||
      !request.config.loading.optTool.isEmpty())
    return {};
  const auto input = request.parse();
  if (!input)
    return input.error();
  return (*input)->loaded.module || (*input)->isForeign
             ? OpenedSource()
             : OpenedSource(std::make_unique<LogSource>(request));
}

} // namespace passlens
