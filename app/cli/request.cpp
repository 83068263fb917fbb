#include "app/cli/request.h"

#include "app/cli/terminal.h"
#include "core/model/formats/test_file.h"
#include "core/model/words.h"

namespace passlens::cli {
namespace {

QStringList listOf(const std::string& commaSeparated) {
  return QString::fromStdString(commaSeparated)
      .toLower()
      .remove(' ')
      .split(',', Qt::SkipEmptyParts);
}

CLI::Validator aboveZero() {
  return {[](const std::string& text) {
            return QString::fromStdString(text).toDouble() > 0 ? "" : "must be a number above 0";
          },
          ""};
}

void declareLoadOptions(CLI::App& command, LoadOptions& options) {
  const auto declarePath = [&](const char* name, const char* description,
                               const std::function<void(const QString&)>& take) {
    command.add_option(name)
        ->description(description)
        ->type_name("PATH")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->each([take](const std::string& path) { take(QString::fromStdString(path)); });
  };
  command.add_flag("--upgrade", options.upgrades,
                   "Repair what only TOSA 1.0's stricter rules refuse");
  command.add_option("--part", options.part, "One part of a file that is split by // -----")
      ->type_name("N")
      ->check(aboveZero());
  declarePath("--opt-tool", "Run the passes with your own program like mlir-opt",
              [&](const QString& path) { options.optTool = path; });
  declarePath("--load-pass-plugin", "As in mlir-opt",
              [&](const QString& path) { options.passPlugins += path; });
  declarePath("--load-dialect-plugin", "As in mlir-opt",
              [&](const QString& path) { options.dialectPlugins += path; });
  declarePath("--irdl-file", "As in mlir-opt",
              [&](const QString& path) { options.irdlFile = path; });
  command.add_flag("--allow-unregistered-dialect")->description("As in mlir-opt, and always on");
}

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

/// Only an engine knows which flags are passes.
Result<Pipeline> pipelineOfRunLine(const Request& request, protocol::Run job) {
  job.pipeline = {};
  job.until = "input";
  const auto session = Session::start(job, request.limits);
  waitForEnd(*session);
  const QList<RunLine>& lines = session->reading().runLines;
  if (request.runLine <= lines.size())
    return lines[request.runLine - 1].pipeline;
  return session->refusal().value_or(Error{QString("the file has %1 with passes that are known")
                                               .arg(counted(lines.size(), "RUN line"))});
}

Result<Pipeline> reproducersPipeline(const QString& text, bool isTrusted) {
  auto pipeline = parsePipeline(text);
  if (pipeline && !isTrusted && !pipeline->outreach().isEmpty())
    return Error{"the reproducer asks to run " + pipeline->outreach().join(" and ") +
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
  const bool isPass = step->value > 0 && step->value < session->steps().size() &&
                      session->reading().kind == InputKind::Parsed &&
                      !session->steps()[step->value].report;
  const auto inside = isPass ? session->into(*step) : nullptr;
  if (inside)
    waitForEnd(*inside);
  const Rewrite rewrite =
      inside ? inside->rewrites().rewrites.value(name.section(':', -1).toInt() - 1) : Rewrite();
  if (rewrite.index == 0 || rewrite.kind == RewriteKind::Erase)
    return Error{
        QString("'%1' names no pattern or fold that applied; see passlens rewrites").arg(name)};
  return Omission::of(rewrite, *step);
}

QStringList notesOn(const Request& request, const Reading& reading) {
  QStringList notes;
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
  if (!reading.runLines.isEmpty() && request.runLine == 0 && !request.pipeline &&
      !request.workspace)
    notes += QString("--run-line 1 uses the passes of the RUN command on line %1.")
                 .arg(reading.runLines[0].line);
  return notes;
}

} // namespace

void declareText(CLI::App& command, const std::string& name, const std::string& form,
                 std::optional<std::string>& value, const std::string& description) {
  command
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, description)
      ->type_name(form);
}

void Request::declareRunOptions(CLI::App& command) {
  declareText(command, "--pipeline", "P", pipeline,
              "default, to-llvm, a pipeline as mlir-opt takes it, or a list of passes");
  declareText(command, "--level", "8k|none", level, "The TOSA level");
  declareText(command, "--profiles", "A,B", profiles, "The TOSA profiles: pro_int, pro_fp");
  declareText(command, "--extensions", "A,B", extensions,
              "The TOSA extensions, such as int16 or dynamic");
  declareLoadOptions(command, loading);
  command
      .add_option("--timeout", limits.seconds,
                  "The time that each pass or execution may take (default: 60)")
      ->type_name("SECONDS")
      ->check(aboveZero());
  command
      .add_option("--memory-limit", limits.megabytes,
                  "The memory that MLIR may take (default: half of the machine's)")
      ->type_name("MB")
      ->check(aboveZero());
}

void Request::declareAll(CLI::App& command) {
  command
      .add_option(
          "FILE", file,
          "MLIR text or bytecode, a log or folder of dumps, a workspace, or - for standard input")
      ->required()
      ->type_name("");
  command.add_option("--at", at, "An index, last, a pass or a stage (default: " + at + ")")
      ->type_name("STEP");
  declareRunOptions(command);
  command
      .add_option("--run-line", runLine, "Take the pipeline from the file's N-th // RUN: command")
      ->type_name("N")
      ->check(aboveZero())
      ->excludes("--pipeline");

  command
      .add_option("--skip-pattern", skippedPatterns,
                  "Switch off a pattern, by the name that rewrites gives it")
      ->type_name("NAME")
      ->allow_extra_args(false);
  declareText(command, "--skip-rewrite", "STEP:K", skippedRewrite,
              "Switch off the K-th rewrite of a step");
  command.add_flag("--json", json, "Write one JSON document");
  command.add_flag("--trust", isTrusted,
                   "Let a workspace or reproducer start programs and load plugins");
  command.callback([this] {
    if (auto taken = takeWorkspace(); !taken)
      throw CLI::RuntimeError(fail(taken.error()));
  });
}

Result<> Request::takeWorkspace() {
  if (!isWorkspace(QString::fromStdString(file)))
    return {};
  auto stored = readWorkspace(QString::fromStdString(file));
  if (!stored)
    return stored.error();
  if (const QStringList risks = stored->risks(); !risks.isEmpty() && !isTrusted)
    return Error{"the workspace asks to " + risks.join(", and to ") + "; --trust allows that"};
  const LoadOptions& own = stored->loading;
  loading = {loading.upgrades || own.upgrades,
             loading.part > 0 ? loading.part : own.part,
             loading.passPlugins.isEmpty() ? own.passPlugins : loading.passPlugins,
             loading.dialectPlugins.isEmpty() ? own.dialectPlugins : loading.dialectPlugins,
             loading.irdlFile.isEmpty() ? own.irdlFile : loading.irdlFile,
             loading.optTool.isEmpty() ? own.optTool : loading.optTool};
  workspace = std::move(*stored);
  return {};
}

Result<Pipeline> Request::parsedPipeline() const {
  if (workspace && !pipeline)
    return workspace->pipeline;
  return parsePipeline(pipeline ? QString::fromStdString(*pipeline) : usualPipeline);
}

Result<TargetChoice> Request::target() const {
  TargetChoice choice = workspace ? workspace->target : TargetChoice();
  if (level)
    choice.level = QString::fromStdString(*level).toLower();
  if (profiles)
    choice.profiles = listOf(*profiles);
  if (extensions)
    choice.extensions = listOf(*extensions);
  if (auto names = checkNames(choice); !names)
    return names.error();
  return choice;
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
    pipeline = pipelineOfRunLine(request, job);
  else if (const auto own = reproducerPipelineOf(source->bytes);
           own && !request.pipeline && !request.workspace)
    pipeline = reproducersPipeline(*own, request.isTrusted);
  if (!pipeline)
    return pipeline.error();
  job.pipeline = *pipeline;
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
  waitForEnd(*run.session);
  if (run.session->refusal())
    return *run.session->refusal();
  if (run.session->reading().kind == InputKind::Log &&
      (request.pipeline || !request.loading.optTool.isEmpty()))
    return Error{"a log has its own passes; export one of its steps to run others on that"};
  if (run.session->reading().kind != InputKind::Parsed && !job.omissions.isEmpty())
    return Error{"a pattern can be switched off only in passes that Passlens runs itself"};
  printNotes(notesOn(request, run.session->reading()));
  return run;
}

Result<FinishedRun> enterLastStep(const FinishedRun& run) {
  const Step& step = run.last();
  if (run.session->reading().kind == InputKind::Log ||
      run.session->reading().kind == InputKind::Tool)
    return Error{"rewrites can be seen only in passes that Passlens runs itself"};
  FinishedRun inside{run.fileName, run.source};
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
