#include "core/engine/ir/elapsed.h"
#include "core/engine/load/context.h"
#include "core/engine/sources/op_matching.h"
#include "core/engine/sources/opt_tool.h"
#include "core/engine/sources/text_source.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/pipeline/opt_spelling.h"
#include "core/model/text/common_keys.h"
#include "core/model/text/page.h"
#include "core/os/system.h"

// The tool runs all passes in one process, as it would for the user, and dumps the module before
// and after each. A dump before a pass adds that pass to the plan, so that the client knows whom to
// blame for a hang. A dump after it is whole once the next header has come, and is a step.

namespace passlens {
namespace {

/// Ends the IR with a blank line, as mlir-opt does.
QByteArray withFinalLine(QByteArrayView ir) {
  return ir.trimmed().toByteArray() + "\n\n";
}

/// The tool prints the ops of the file in their order, but not on their lines.
TextSteps::Placer placerFor(const QByteArray& source, const QByteArray& printedByTool) {
  const auto namesOf = [](const Sketch& sketch) {
    Keys names;
    for (const Sketch::Op& op : sketch.ops)
      names.push_back(nameKeyOf(op));
    return names;
  };
  if (source.contains('\0'))
    return [](const Sketch& sketch, size_t op) { return sketch.ops[op].position; };
  const Sketch file = sketchOf(viewOf(source));
  QHash<size_t, Position> places;
  for (const Match& match : commonKeys(namesOf(file), namesOf(sketchOf(viewOf(printedByTool)))))
    places[match.after] = file.ops[match.before].position;
  return [places](const Sketch& /*sketch*/, size_t op) { return places.value(op); };
}

class ToolSource final : public TextSource {
public:
  explicit ToolSource(SourceRequest& request) : TextSource(request) {}

  Result<> run() override {
    request().info.mlirVersion = tool_.version();
    request().announce(
        {.kind = "opt-tool", .entersPasses = false, .parsesSteps = false, .growsPlan = true});
    const Pipeline& pipeline = config_.pipeline;
    const bool isPreset = !pipeline.preset.isEmpty();
    Plan wanted =
        Plan{inputPass()} + (isPreset ? presetPasses(pipeline.preset, nullptr) : pipeline.passes);
    // A stage has no dump of its own to stop at, so the pipeline is truncated instead.
    if (!until_.isEmpty() &&
        std::ranges::count(wanted, request().run.until, &PassSpec::stage) > 0) {
      wanted.resize(findStep(wanted, request().run.until)->value + 1);
      until_ = "last";
    }
    wanted.removeIf([](const PassSpec& pass) { return pass.reportsFindings(); });
    const bool needsPasses = until_ != "0" && until_ != "input";
    auto passes = tool_.nested(needsPasses ? wanted.sliced(1) : Plan(), pipeline.nestAsNeeded);
    if (!passes)
      return passes.error();
    passes_ = *passes;
    if (auto loaded = load(); !loaded || isOver_)
      return loaded;
    if (auto ran = runPasses(); !ran || isOver_)
      return ran;
    const auto last = findStep(plan_, until_);
    return last ? Result<>() : last.error();
  }

private:
  Result<> load() {
    QProcess process;
    clock_.start();
    if (auto started = tool_.start(process, {}, config_.source); !started)
      return started;
    OptTool::finish(process);
    Step step = stepSaying(process.readAllStandardError());
    step.milliseconds = static_cast<double>(clock_.elapsed());
    const QByteArray text = process.readAllStandardOutput();
    if (!markFailure(step, process))
      record(step, withFinalLine(text), placerFor(config_.source, text));
    finish(step);
    return {};
  }

  Result<> runPasses() {
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setReadChannel(QProcess::StandardError);
    if (auto started = tool_.start(process, passes_, config_.source,
                                   {"--mlir-print-ir-before-all", "--mlir-print-ir-after-all",
                                    "--mlir-print-ir-module-scope"});
        !started)
      return started;
    while (!isOver_ && (process.canReadLine() || process.waitForReadyRead(-1)))
      if (process.canReadLine())
        readLine(process.readLine());
    if (isOver_)
      process.kill();
    OptTool::finish(process);
    if (!isOver_)
      readEnd(process);
    return {};
  }

  void readLine(const QByteArray& line) {
    const auto header = dumpHeaderOf(viewOf(line));
    if (header && header->isBefore) {
      takeResult();
      announce(*header);
    } else if (header) {
      milliseconds_ = elapsedMilliseconds(clock_);
    } else if (line.startsWith('}')) {
      // The dump before the pass ends here, so the pass is about to start.
      clock_.start();
    }
    unread_ += line;
  }

  void announce(const DumpHeader& header) {
    PassSpec pass = header.pass;
    // A header has no options, so they are known only if all uses of the pass agree.
    QList<PassSpec> uses = passes_;
    uses.removeIf([&](const PassSpec& use) { return inOptSpelling(use).name != pass.name; });
    if (!uses.isEmpty() &&
        std::ranges::count(uses, uses[0].options, &PassSpec::options) == uses.size())
      pass = {uses[0].name, uses[0].options};
    if (header.anchor != "builtin.module" && !header.anchor.isEmpty())
      pass.nesting = {header.anchor};
    plan_ += pass;
    if (!isOver_)
      request().send(protocol::Planned{plan_});
  }

  /// Records and sends a step if the dump after a pass has arrived.
  void takeResult() {
    const Log log = readLog(viewOf(unread_));
    if (log.dumps.empty() || log.dumps.back().header.isBefore || log.dumps.back().ir.empty())
      return;
    const Dump& dump = log.dumps.back();
    Step step = stepSaying(
        QByteArrayView(dump.output).toByteArray().append(QByteArrayView(log.lastOutput)));
    step.status = dump.header.hasFailed ? StepStatus::Failed : StepStatus::Ok;
    step.milliseconds = milliseconds_;
    // The header names only a symbol. The scope needs the module around it.
    if (const PassSpec anchor = anchorOf(dump);
        !anchor.scope.isEmpty() && next_.value < plan_.size()) {
      plan_[next_.value].scope = anchor.scope;
      plan_[next_.value].nesting = anchor.nesting;
      request().send(protocol::Planned{plan_});
    }
    record(
        step, withFinalLine(dump.ir), [](const Sketch&, size_t) { return Position(); },
        plan_.value(next_.value).scope);
    finish(step);
    unread_.clear();
  }

  void readEnd(QProcess& process) {
    unread_ += process.readAll();
    takeResult();
    Step step = stepSaying(QByteArrayView(readLog(viewOf(unread_)).lastOutput));
    if (isOver_ || !markFailure(step, process))
      return;
    if (step.index.value == plan_.size())
      request().send(protocol::Planned{plan_ += PassSpec{"end of the tool"}});
    finish(step);
  }

  Step stepSaying(QByteArrayView output) const {
    Step step{.index = next_, .printed = QString::fromUtf8(output)};
    step.diagnostics = takeDiagnostics(step.printed, "<stdin>");
    return step;
  }

  bool markFailure(Step& step, const QProcess& process) const {
    if (process.exitStatus() == QProcess::CrashExit) {
      step.status = StepStatus::Crashed;
      step.cause = QString("%1 crashed with %2")
                       .arg(next_.value > 0 && next_.value < plan_.size() ? plan_[next_.value].name
                                                                          : config_.loading.optTool,
                            os::nameOfSignal(process.exitCode()));
    } else if (process.exitCode() != 0) {
      step.status = StepStatus::Failed;
    }
    return step.stopsRun();
  }

  void finish(const Step& step) {
    request().send(step);
    const auto last = findStep(plan_, until_);
    isOver_ = step.stopsRun() || request().run.stopAfter == step.index ||
              (until_ != "last" && last && *last == step.index);
    next_ = step.index.next();
  }

  const RunConfig& config_ = request().config;
  OptTool tool_{config_.loading};
  QString until_ = request().run.until;
  QList<PassSpec> passes_;
  Plan plan_{inputPass()};
  StepIndex next_;
  bool isOver_ = false;
  QByteArray unread_;
  QElapsedTimer clock_;
  double milliseconds_ = 0;
};

} // namespace

OpenedSource openTool(SourceRequest& request) {
  if (request.config.loading.optTool.isEmpty() || isHosted())
    return {};
  if (!request.config.editedFiles.isEmpty())
    return Error{QString("the tool reads '%1' from disk, so save your edits to it")
                     .arg(request.config.editedFiles.first().path)};
  return OpenedSource(std::make_unique<ToolSource>(request));
}

} // namespace passlens
