#include "core/engine/sources/step_source.h"

#include "core/engine/ir/elapsed.h"
#include "core/engine/load/context.h"
#include "core/engine/load/script_hooks.h"
#include "core/engine/passes/planner.h"
#include "core/model/formats/other_formats.h"
#include "core/model/formats/run_lines.h"
#include "core/model/formats/test_file.h"
#include "core/model/log/saved_log.h"
#include "core/model/text/page.h"

#include <llvm/Config/llvm-config.h>

#include <QFileInfo>

namespace passlens {

OpenedSource openSource(SourceRequest& request) {
  constexpr std::array openers{openRecording,   openLog,      openTool,
                               openForeignText, openRewrites, openPasses};
  if (auto prepared = request.prepare(); !prepared)
    return prepared.error();
  for (const auto open : openers)
    if (auto source = open(request); !source || *source)
      return source;
  return Error{"no source can read this input", Fault::Engine};
}

Result<> SourceRequest::prepare() {
  if (auto names = checkNames(config.target); !names)
    return names;
  useEditedFiles(config.editedFiles);
  if (!run.sourcePath.isEmpty()) {
    const auto file = MappedFile::open(run.sourcePath);
    if (!file)
      return Error{QString("cannot read '%1': %2").arg(config.fileName, file.error().message)};
    mapped = *file;
    run.config.source = mapped->bytes();
  }
  if (isRecording(config.source))
    return {};
  const auto releasePages = [this] { mapped ? mapped->releasePages() : void(); };
  whole_ = isBinary(config.source) ? QByteArray() : cleanedLog(config.source, releasePages);
  log = readLog(viewOf(whole_), releasePages);
  if (log.dumps.size() > 1)
    return {};
  if (!log.dumps.empty())
    run.config.source = whole_;
  info.parts = partTitlesOf(whole_);
  info.runLines = runLinesOf(whole_, config.fileName, config.loading.optTool);
  if (config.loading.part == 0)
    return {};
  const auto part = onlyPart(whole_, config.loading.part);
  if (!part)
    return part.error();
  run.config.source = *part;
  return {};
}

Result<Input*> SourceRequest::parse() {
  if (parsed_)
    return &*parsed_;
  if (auto loaded = loadPassPlugins(config.loading); !loaded)
    return loaded.error();
  // A dialect plugin may bring passes.
  const auto planning = makeContextWith(config.loading);
  const auto plan = planning ? planFor(**planning, nullptr) : planning.error();
  if (!plan) {
    announce({});
    return plan.error();
  }
  send(protocol::Planned{firstPlan = *plan});

  QElapsedTimer timer;
  timer.start();
  auto input = loadInput(config.fileName, config.source, config.loading);
  if (!input)
    return input.error();
  parseMilliseconds = elapsedMilliseconds(timer);
  input->info.parts = info.parts;
  input->info.runLines = info.runLines;
  info = input->info;
  return &parsed_.emplace(std::move(*input));
}

void SourceRequest::releaseText() {
  log = {};
  whole_.clear();
  run.config.source.clear();
  mapped.reset();
}

Result<Plan> SourceRequest::planFor(mlir::MLIRContext& context, mlir::ModuleOp module) const {
  auto plan = makePlan(context, config.pipeline, module);
  if (!plan)
    return plan;
  const auto last = findStep(*plan, run.until);
  if (last)
    plan->resize(last->value + 1);
  // A missing step is no error yet for a preset, which may gain it once the module is known.
  return last || (!module && !config.pipeline.preset.isEmpty()) ? plan : last.error();
}

void SourceRequest::announce(const SourceTraits& source) {
  info.source = source;
  if (isHosted() || source.kind == "opt-tool") {
    info.compiler = QFileInfo(config.loading.optTool).fileName();
    info.source.kind = source.kind == "mlir" ? "opt-tool" : source.kind;
  }
  if (source.runsPipeline && source.parsesSteps)
    info.mlirVersion = LLVM_VERSION_STRING;
  send(info);
}

} // namespace passlens
