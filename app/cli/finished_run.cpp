#include "app/cli/finished_run.h"

#include "app/cli/terminal.h"
#include "core/client/run_files.h"
#include "core/model/formats/run_lines.h"
#include "core/model/formats/test_file.h"
#include "core/model/words.h"

namespace passlens::cli {
namespace {

void waitForEnd(Session& session) {
  QEventLoop loop;
  QObject::connect(&session, &Session::ended, &loop, &QEventLoop::quit);
  QObject::connect(&session, &Session::stepFinished, &loop, [&](const Step& step) {
    const Plan& plan = session.plan();
    if (const int next = step.index.value + 1; next < plan.size())
      showProgress(
          QString("step %1 of %2: %3").arg(next).arg(plan.size() - 1).arg(plan[next].name));
  });
  loop.exec();
  showProgress({});
}

Result<Pipeline> pipelineOfRunLine(int number, const protocol::Run& job) {
  const QList<RunLine> lines = runLinesOf(job.source, job.fileName, job.options.optTool);
  if (number > lines.size())
    return Error{QString("the file has %1 with passes").arg(counted(lines.size(), "RUN command"))};
  const RunLine& line = lines[number - 1];
  if (!line.refusal.isEmpty())
    return Error{QString("cannot use the RUN command on line %1: ").arg(line.line) + line.refusal};
  return line.pipeline;
}

/// For a pipeline that the file names.
Result<Pipeline> withConsent(const Result<Pipeline>& pipeline, bool isTrusted) {
  if (pipeline && !isTrusted && !pipeline->outreach().isEmpty())
    return Error{"the file asks to run " + pipeline->outreach().join(" and ") +
                 ", which can start programs or write files; --trust allows that"};
  return pipeline;
}

/// Only a run tells which op the K-th rewrite is of.
Result<Omission> omissionNamed(const QString& name, const protocol::Run& job,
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
  if (rewrite.index == 0 || rewrite.kind == RewriteKind::Erase)
    return Error{
        QString("'%1' names no pattern or fold that applied; see passlens rewrites").arg(name)};
  return Omission::of(rewrite, *step);
}

QStringList notesOn(const Request& request, const Session& session) {
  const Reading& reading = session.reading();
  QStringList notes;
  for (const Omission& omission : session.idleOmissions())
    notes += omission.idleNote() + " passlens rewrites --summary has the names.";
  if (const QString note = reading.upgradeNote(); !note.isEmpty())
    notes += note + (reading.offersUpgrade ? " Add --upgrade." : "");
  if (const QString note = reading.dialectNote(); !note.isEmpty())
    notes += note +
             (reading.kind == InputKind::Foreign
                  ? " --load-dialect-plugin, --opt-tool or the file in generic form turns them on."
                  : "");
  if (!reading.parts.isEmpty() && request.loading.part == 0)
    notes += QString("The file has %1 parts, which were read as one. --part N chooses one.")
                 .arg(reading.parts.size());
  if (const auto usable = std::ranges::find(reading.runLines, QString(), &RunLine::refusal);
      usable != reading.runLines.end() && request.runLine == 0 && !request.pipeline &&
      !request.workspace)
    notes += QString("--run-line %1 uses the passes of the RUN command on line %2.")
                 .arg(usable - reading.runLines.begin() + 1)
                 .arg(usable->line);
  return notes;
}

} // namespace

Error FinishedRun::noOpOn(int line, bool isOfExport) const {
  return {
      QString("no op starts on line %1 of %2")
          .arg(line)
          .arg(isOfExport ? QString("the export of step %1").arg(last().index.value) : fileName)};
}

int FinishedRun::exitCode() const {
  if (!last().stopsRun())
    return 0;
  return static_cast<int>(last().killedEngine() ? Fault::Engine : Fault::Ir);
}

Result<FinishedRun> runToEnd(const Request& request) {
  auto pipeline = request.parsedPipeline();
  if (!pipeline)
    return pipeline.error();
  const auto target = request.target();
  if (!target)
    return target.error();
  const QString path =
      request.workspace ? request.workspace->fileName : QString::fromStdString(request.file);
  const auto source = request.workspace ? Source{request.workspace->input} : readSource(path);
  if (!source)
    return source.error();

  FinishedRun run{path == "-" ? "<stdin>" : path, *source};
  protocol::Run job{run.fileName, source->bytes,  {}, *target, QString::fromStdString(request.at),
                    {},           request.loading};
  if (request.runLine > 0)
    pipeline = withConsent(pipelineOfRunLine(request.runLine, job), request.isTrusted);
  else if (const auto own = reproducerPipelineOf(source->bytes);
           own && !request.pipeline && !request.workspace)
    pipeline = withConsent(parsePipeline(*own), request.isTrusted);
  if (!pipeline)
    return pipeline.error();
  job.pipeline = *pipeline;
  run.inputs = source->files + request.filesRead + filesReadBy(job.options, job.pipeline)
               << QString::fromStdString(request.file);
  if (auto apart = checkOutputs(request.filesWritten, run.inputs); !apart)
    return apart.error();
  // They name steps and ops of the workspace's own pipeline.
  if (request.workspace && job.pipeline == request.workspace->pipeline)
    job.omissions = request.workspace->omissions;
  for (const std::string& pattern : request.skippedPatterns)
    job.omissions += {QString::fromStdString(pattern)};
  if (request.skippedRewrite) {
    const auto omission =
        omissionNamed(QString::fromStdString(*request.skippedRewrite), job, request.limits);
    if (!omission)
      return omission.error();
    job.omissions += *omission;
  }
  run.session = Session::start(job, request.limits);
  QObject::connect(
      run.session.get(), &Session::sandboxRefused, run.session.get(),
      [] { printNotes({"--trust lets the file's code out of the sandbox."}); },
      Qt::SingleShotConnection);
  waitForEnd(*run.session);
  if (run.session->refusal())
    return *run.session->refusal();
  if (run.session->reading().kind == InputKind::Log &&
      (request.pipeline || request.runLine > 0 || !request.loading.optTool.isEmpty()))
    return Error{"a log has its own passes; export one of its steps to run others on that"};
  if (run.session->reading().kind != InputKind::Parsed && !job.omissions.isEmpty())
    return Error{"a pattern can be switched off only in passes that Passlens runs itself"};
  printNotes(notesOn(request, *run.session));
  return run;
}

Result<FinishedRun> enterLastStep(const FinishedRun& run) {
  const Step& step = run.last();
  if (run.session->reading().kind == InputKind::Log ||
      run.session->reading().kind == InputKind::Tool)
    return Error{"rewrites can be seen only in passes that Passlens runs itself"};
  FinishedRun inside{run.fileName, run.source, nullptr, run.inputs};
  if (step.index.next().value < run.session->plan().size())
    return Error{QString("step %1 stopped the run before this one").arg(step.index.value),
                 static_cast<Fault>(run.exitCode())};
  if (step.index.value == 0 || step.report)
    return inside;
  inside.session = run.session->into(step.index);
  waitForEnd(*inside.session);
  if (inside.session->refusal())
    return *inside.session->refusal();
  if (const QString& caveat = inside.session->rewrites().caveat; !caveat.isEmpty())
    printNotes({caveat});
  return inside;
}

} // namespace passlens::cli
