// This source reads its steps from a log of IR dumps that another program printed.

#include "core/engine/sources/step_source.h"
#include "core/engine/sources/text_steps.h"
#include "core/model/common/size_limits.h"
#include "core/model/common/words.h"
#include "core/model/log/log_steps.h"

namespace passlens {
namespace {

class LogSource final : public StepSource {
public:
  explicit LogSource(SourceRequest& request) : request_(request) {}

  Result<> run() override;
  const StepStore& passes() const override { return steps_; }
  bool mayBring(StepIndex step, const QByteArray& text) const override {
    const LogStep& logged = log_.steps[step.value];
    return !logged.isRepeat && textAt(logged.slot, logged.time).text.contains(text);
  }

private:
  Result<Compilation> chooseCompilation();
  void record(const LogStep& logged);

  Excerpt textAt(int slot, int time) const {
    Excerpt text = log_.tree.textOf(slot, time);
    releasePages(text.text.size());
    return text;
  }

  /// Gives a large log's pages back to the system now and then.
  void releasePages(qint64 bytesRead) const {
    bytesRead_ += bytesRead;
    if (request_.mapped && bytesRead_ > (16 << 20)) {
      bytesRead_ = 0;
      request_.mapped->releasePages();
    }
  }

  SourceRequest& request_;
  LogSteps log_;
  mutable std::atomic<qint64> bytesRead_;
  TextSteps steps_{[this](StepIndex step) {
    return textAt(log_.steps[step.value].shownSlot(), log_.steps[step.value].time);
  }};
};

Result<Compilation> LogSource::chooseCompilation() {
  const std::vector<Compilation> all = std::ssize(request_.log.dumps) > most::dumps
                                           ? std::vector<Compilation>()
                                           : compilationsOf(request_.log);
  request_.info = {};
  for (const Compilation& compilation : std::span(all).first(all.size() > 1 ? all.size() : 0))
    request_.info.parts += compilation.title;
  request_.announce({.kind = "log",
                     .runsPipeline = false,
                     .bringsPasses = true,
                     .entersPasses = false,
                     .parsesSteps = false});
  if (all.empty())
    return Error{"the log is over the limit of " + grouped(most::dumps) + " dumps"};
  const int part = std::max(request_.config.loading.part, 1);
  if (part > std::ssize(all))
    return Error{QString("there is no part %1: the log has %2")
                     .arg(part)
                     .arg(counted(std::ssize(all), "compilation"))};
  return all[part - 1];
}

void LogSource::record(const LogStep& logged) {
  using Extent = TextSteps::Change::Extent;
  const bool isWhole = logged.slot == SlotTree::root;
  const Excerpt after = textAt(logged.slot, logged.time);
  Step step = logged.step;
  steps_.record(step, {.before = logged.isRepeat ? after : textAt(logged.slot, logged.timeBefore),
                       .after = after,
                       .extent = isWhole                          ? Extent::Whole
                                 : log_.tree.isLoose(logged.slot) ? Extent::Loose
                                                                  : Extent::Inner,
                       .scope = isWhole ? logged.pass.scope : QString()});
  request_.send(step);
}

Result<> LogSource::run() {
  const Result<Compilation> compilation = chooseCompilation();
  if (!compilation)
    return compilation.error();
  log_ = stepsOf(*compilation, [this](const Dump& dump) { releasePages(std::ssize(dump.ir)); });
  Plan plan;
  for (const LogStep& step : log_.steps)
    plan += step.pass;
  if (plan.isEmpty())
    return Error{"this is a log of passes, but no dump in it holds IR", Fault::Ir};
  const auto last = findStep(plan, request_.run.until);
  if (!last)
    return last.error();
  plan.resize(last->value + 1);
  for (PassSpec& pass : plan)
    if (pass.parent > last->value)
      pass.parent.reset();
  request_.send(protocol::Planned{plan});
  for (const LogStep& step :
       std::span(log_.steps).first(request_.run.stopAfter.value_or(*last).value + 1))
    record(step);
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
