#include "core/model/formats/log_steps.h"

#include "core/model/run/step.h"
#include "core/model/text/page.h"

namespace passlens {
namespace {

void addOutput(LogStep& step, std::string_view output) {
  constexpr size_t mostBytes = 1 << 20;
  QString text = stringOf(output.substr(0, mostBytes));
  step.diagnostics += takeDiagnostics(text, {});
  if (!text.isEmpty())
    step.printed += text + (output.size() > mostBytes ? "\n(cut off at 1 MiB)\n" : "\n");
}

LogStep stepShowing(const Dump& dump, const PassSpec& pass) {
  LogStep step{pass, dump.ir.empty() ? nullptr : &dump, dump.header.hasFailed};
  if (dump.ir.empty() || dump.openBraces > 0)
    step.diagnostics +=
        {Severity::Warning,
         {.source = {dump.line - 1, 1}},
         dump.ir.empty() ? "the log has no IR under this header" : "this dump was cut short"};
  return step;
}

} // namespace

std::vector<LogStep> stepsOf(const Log& log) {
  const auto first =
      std::ranges::find_if(log.dumps, [](const Dump& dump) { return !dump.ir.empty(); });
  if (first == log.dumps.end())
    return {};
  std::vector<LogStep> steps{{inputPass(), &*first}};
  if (!first->header.isBefore)
    steps[0].printed = "The log does not hold the input, so this step shows its first dump.\n";

  // A "Before" dump that follows another "Before" dump is also the result of the earlier pass.
  const Dump* previous = nullptr;
  for (const Dump& dump : log.dumps) {
    const PassSpec& pass = dump.header.pass;
    if (!dump.header.isBefore)
      steps.push_back(stepShowing(dump, pass));
    else if (previous && previous->header.isBefore)
      steps.push_back(stepShowing(dump, previous->header.pass));
    else if (previous && previous->ir != dump.ir)
      steps.push_back(stepShowing(dump, {"before " + pass.name}));
    addOutput(steps.back(), dump.output);
    previous = &dump;
  }
  if (previous->header.isBefore)
    steps.push_back({.pass = previous->header.pass,
                     .printed = "The log ends before this pass's result, so this step shows its "
                                "input.\n"});
  addOutput(steps.back(), log.lastOutput);
  return steps;
}

} // namespace passlens
