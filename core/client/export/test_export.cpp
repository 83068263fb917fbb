#include "core/client/export/test_export.h"

#include "core/model/formats/lit_test.h"
#include "core/model/pipeline/opt_spelling.h"

#include <QFileInfo>

namespace passlens {

Task<Result<QByteArray>> exportTest(std::shared_ptr<Session> session, StepIndex step) {
  const PassSpec pass = session->plan().value(step.value);
  const SourceTraits& source = session->inputInfo().source;
  if (step.value == 0 || step.value >= session->steps().size() || pass.reportsFindings() ||
      source.hasRewriteSteps)
    co_return Error{"a lit test needs a step that is a pass"};
  if (!pass.scope.isEmpty() && source.isLog())
    co_return Error{"this step is the pass on one op alone, which no pipeline can repeat"};
  if (!session->config().disabledPatterns.isEmpty() || !optCaveatOf({pass}).isEmpty())
    co_return Error{"mlir-opt cannot repeat this step. " + (optCaveatOf({pass}).isEmpty()
                                                                ? "It cannot switch patterns off"
                                                                : optCaveatOf({pass}).chopped(1))};
  // The test starts before the passes that this one ran.
  const Plan& plan = session->plan();
  StepIndex before = step.previous();
  while (plan[before.value].parent > before.value && plan[before.value].parent <= step.value)
    before = before.previous();
  const Result<QByteArray> input = co_await session->ask(protocol::AskExport{before});
  const bool hasResult = !session->steps()[step.value].stopsRun();
  const Result<QByteArray> output =
      input && hasResult ? co_await session->ask(protocol::AskExport{step}) : input;
  if (!output)
    co_return output;

  QStringList words = session->optTool();
  // lit finds a tool by its name. That of a log's or a recording's compiler is not known.
  words[0] = source.bringsPasses         ? "your-opt"
             : words[0] == "mlir-opt-22" ? "mlir-opt"
                                         : QFileInfo(words[0]).fileName();
  words += "--pass-pipeline=" + optPipelineOf({pass});
  for (QString& word : words)
    word = quotedForShell(word).replace('%', "%%");
  words.insert(1, "%s");
  co_return litTestOf(words.join(' '), *input, hasResult ? std::optional(*output) : std::nullopt);
}

} // namespace passlens
