#include "app/cli/finished_run.h"

#include "app/cli/terminal.h"
#include "core/client/run/run_files.h"
#include "core/model/common/words.h"
#include "core/model/formats/run_lines.h"
#include "core/model/formats/test_file.h"

namespace passlens::cli {
namespace {

void waitForEnd(Session& session) {
  const QObject listener;
  QObject::connect(&session, &Session::stepFinished, &listener, [&](const Step& step) {
    const Plan& plan = session.plan();
    if (const int next = step.index.value + 1; next < plan.size())
      showProgress(
          QString("step %1 of %2: %3").arg(next).arg(plan.size() - 1).arg(plan[next].name));
  });
  waitFor(session.untilEnded());
  showProgress({});
}

Result<Pipeline> pipelineOfRunLine(int number, const RunConfig& config) {
  const QList<RunLine> lines = runLinesOf(config.source, config.fileName, config.loading.optTool);
  if (number > lines.size())
    return Error{QString("the file has %1 with passes").arg(counted(lines.size(), "RUN command"))};
  const RunLine& line = lines[number - 1];
  if (!line.refusal.isEmpty())
    return Error{QString("cannot use the RUN command on line %1: ").arg(line.line) + line.refusal};
  return line.pipeline;
}

/// Refuses a pipeline from the file if it has unsafe passes and the file is not trusted.
Result<Pipeline> withConsent(const Result<Pipeline>& pipeline, bool isTrusted) {
  if (pipeline && !isTrusted && !pipeline->unsafePasses().isEmpty())
    return Error{"the file asks to run " + pipeline->unsafePasses().join(" and ") +
                 ", which can start programs or write files; --trust allows that"};
  return pipeline;
}

/// Resolves "STEP:K" by running the pipeline, since only a run tells which op rewrite K is on.
Result<DisabledPattern> disabledRewriteNamed(const QString& name, const protocol::Run& job,
                                             const Limits& limits) {
  const auto session = Session::start(job, limits);
  waitForEnd(*session);
  const auto step = session->refusal() ? *session->refusal()
                                       : findStep(session->plan(), name.section(':', 0, -2));
  if (!step)
    return step.error();
  const auto inside = session->canEnter(*step) ? session->into(*step) : nullptr;
  if (inside)
    waitForEnd(*inside);
  const Rewrite rewrite =
      inside ? inside->rewrites().rewrites.value(name.section(':', -1).toInt() - 1) : Rewrite();
  if (rewrite.index == 0 || !rewrite.canBeDisabled())
    return Error{
        QString("'%1' names no pattern or fold that applied; see passlens rewrites").arg(name)};
  return DisabledPattern::of(rewrite, *step);
}

/// The pipeline is the first of: a RUN command that was chosen, --pipeline, a workspace's, a crash
/// reproducer's, and the subcommand's usual one.
Result<RunConfig> configOf(const Request& request, const GivenOptions& given,
                           const Source& source) {
  const QString path = QString::fromStdString(request.file);
  const RunConfig config =
      given.appliedTo(request.workspace ? request.workspace->config
                                        : RunConfig{path == "-" ? "<stdin>" : path,
                                                    source.bytes,
                                                    {.preset = request.usualPipeline}});
  std::optional<Result<Pipeline>> ofFile;
  if (request.runLine > 0)
    ofFile = pipelineOfRunLine(request.runLine, config);
  else if (const auto own = reproducerPipelineOf(source.bytes);
           own && !given.pipeline && !request.workspace)
    ofFile = parsePipeline(*own);
  if (!ofFile)
    return config;
  const auto pipeline = withConsent(*ofFile, request.isTrusted);
  return pipeline ? Result<RunConfig>(GivenOptions{.pipeline = *pipeline}.appliedTo(config))
                  : pipeline.error();
}

QStringList notesOn(const Request& request, const Session& session) {
  const InputInfo& inputInfo = session.inputInfo();
  QStringList notes;
  for (const DisabledPattern& disabled : session.unusedDisabledPatterns())
    notes += disabled.unusedNote() + " passlens rewrites --summary has the names.";
  if (const QString note = inputInfo.upgradeNote(); !note.isEmpty())
    notes += note + (inputInfo.offersUpgrade ? " Add --upgrade." : "");
  if (const QString note = inputInfo.dialectNote(); !note.isEmpty())
    notes += note +
             (inputInfo.source.isForReadingOnly()
                  ? " --load-dialect-plugin, --opt-tool or the file in generic form turns them on."
                  : "");
  if (!inputInfo.lack.isEmpty())
    notes += inputInfo.lack;
  if (!inputInfo.parts.isEmpty() && session.config().loading.part == 0)
    notes +=
        QString(inputInfo.source.bringsPasses
                    ? "There are %1 compilations, and this is the first. --part N chooses another."
                    : "The file has %1 parts, which were read as one. --part N chooses one.")
            .arg(inputInfo.parts.size());
  if (const auto usable = std::ranges::find(inputInfo.runLines, QString(), &RunLine::refusal);
      usable != inputInfo.runLines.end() && request.runLine == 0 && !request.pipeline &&
      !request.workspace)
    notes += QString("--run-line %1 uses the passes of the RUN command on line %2.")
                 .arg(usable - inputInfo.runLines.begin() + 1)
                 .arg(usable->line);
  return notes;
}

} // namespace

Error FinishedRun::noOpOn(int line, bool isOfExport) const {
  return {QString("no op starts on line %1 of %2")
              .arg(line)
              .arg(isOfExport ? QString("the export of step %1").arg(last().index.value)
                              : config().fileName)};
}

int FinishedRun::exitCode() const {
  if (!last().stopsRun())
    return 0;
  return static_cast<int>(last().killedEngine() ? Fault::Engine : Fault::Ir);
}

Result<FinishedRun> runToEnd(const Request& request) {
  const auto given = request.given();
  if (!given)
    return given.error();
  const QString path = QString::fromStdString(request.file);
  const auto source =
      request.workspace ? Source{request.workspace->config.source} : readSource(path);
  const auto config = source ? configOf(request, *given, *source) : source.error();
  if (!config)
    return config.error();
  FinishedRun run{*source};
  run.inputs = source->files + request.filesRead + filesReadBy(config->loading, config->pipeline)
               << path;
  if (auto apart = checkOutputs(request.filesWritten, run.inputs); !apart)
    return apart.error();

  protocol::Run job{*config, QString::fromStdString(request.at)};
  for (const std::string& pattern : request.skippedPatterns)
    job.config.disabledPatterns += {QString::fromStdString(pattern)};
  if (request.skippedRewrite) {
    const auto disabled =
        disabledRewriteNamed(QString::fromStdString(*request.skippedRewrite), job, request.limits);
    if (!disabled)
      return disabled.error();
    job.config.disabledPatterns += *disabled;
  }
  run.session = Session::start(job, request.limits);
  QObject::connect(
      run.session.get(), &Session::sandboxRefused, run.session.get(),
      [] { printNotes({"--trust lets the file's code out of the sandbox."}); },
      Qt::SingleShotConnection);
  waitForEnd(*run.session);
  if (run.session->refusal())
    return *run.session->refusal();
  const SourceTraits& traits = run.session->inputInfo().source;
  if (traits.bringsPasses &&
      (request.pipeline || request.runLine > 0 || !config->loading.optTool.isEmpty()))
    return Error{"a " + traits.kind +
                 " has its own passes; export one of its steps to run others on that"};
  if (!traits.disablesPatterns() && !job.config.disabledPatterns.isEmpty())
    return Error{"a pattern can be switched off only in passes that Passlens runs itself"};
  printNotes(notesOn(request, *run.session));
  return run;
}

Result<FinishedRun> enterLastStep(const FinishedRun& run) {
  const Step& step = run.last();
  // An input that does not parse has no traits, and its error says more.
  if (const SourceTraits& traits = run.session->inputInfo().source;
      !traits.entersPasses && !traits.isForReadingOnly() &&
      !run.session->steps().first().stopsRun())
    return Error{"rewrites can be seen only in passes that Passlens runs or records"};
  FinishedRun inside{run.source, nullptr, run.inputs};
  if (step.index.next().value < run.session->plan().size())
    return Error{QString("step %1 stopped the run before this one").arg(step.index.value),
                 static_cast<Fault>(run.exitCode())};
  if (step.index.value == 0 || step.report)
    return inside;
  if (!run.session->canEnter(step.index))
    return Error{"the recording ends in this pass, so it lacks its rewrites", Fault::Engine};
  inside.session = run.session->into(step.index);
  waitForEnd(*inside.session);
  if (inside.session->refusal())
    return *inside.session->refusal();
  if (const QString& caveat = inside.session->rewrites().caveat; !caveat.isEmpty())
    printNotes({caveat});
  return inside;
}

} // namespace passlens::cli
