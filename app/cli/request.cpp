#include "app/cli/request.h"

#include "app/cli/terminal.h"

namespace passlens::cli {
namespace {

std::optional<QStringList> listOf(const std::optional<std::string>& commaSeparated) {
  if (!commaSeparated)
    return std::nullopt;
  return QString::fromStdString(*commaSeparated)
      .toLower()
      .remove(' ')
      .split(',', Qt::SkipEmptyParts);
}

/// CLI11 would read an empty value as no value.
void declareText(CLI::App& command, const std::string& name, const std::string& form,
                 std::optional<std::string>& value, const std::string& description) {
  command
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, description)
      ->type_name(form);
}

CLI::Validator aboveZero() {
  return {[](const std::string& text) {
            return QString::fromStdString(text).toDouble() > 0 ? "" : "must be a number above 0";
          },
          ""};
}

} // namespace

void Request::declareRunOptions(CLI::App& command) {
  declareText(command, "--pipeline", "P", pipeline,
              "default, to-llvm, a pipeline as mlir-opt takes it, or a list of passes");
  declareText(command, "--level", "8k|none", level, "The TOSA level");
  declareText(command, "--profiles", "A,B", profiles, "The TOSA profiles: pro_int, pro_fp");
  declareText(command, "--extensions", "A,B", extensions,
              "The TOSA extensions, such as int16 or dynamic");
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
  command.add_option("FILE", file, "MLIR text or bytecode, or - for standard input")
      ->required()
      ->type_name("");
  command.add_option("--at", at, "An index, last, a pass or a stage (default: " + at + ")")
      ->type_name("STEP");
  declareRunOptions(command);
  command.add_flag("--json", json, "Write one JSON document");
}

Result<Pipeline> Request::parsedPipeline() const {
  return parsePipeline(QString::fromStdString(pipeline.value_or("default")));
}

Result<TargetChoice> Request::target() const {
  const TargetChoice choice{level ? std::optional(QString::fromStdString(*level).toLower())
                                  : std::nullopt,
                            listOf(profiles), listOf(extensions)};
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
  const auto pipeline = request.parsedPipeline();
  if (!pipeline)
    return pipeline.error();
  const auto target = request.target();
  if (!target)
    return target.error();
  const QString path = QString::fromStdString(request.file);
  const auto source = readSource(path);
  if (!source)
    return source.error();

  FinishedRun run{path == "-" ? "<stdin>" : path, *source};
  run.session = Session::start(
      {run.fileName, source->bytes, *pipeline, *target, QString::fromStdString(request.at)},
      request.limits);
  QEventLoop loop;
  QObject::connect(run.session.get(), &Session::ended, &loop, &QEventLoop::quit);
  QObject::connect(run.session.get(), &Session::stepFinished, &loop, [&](const Step& step) {
    const Plan& plan = run.session->plan();
    if (const int next = step.index.value + 1; next < plan.size())
      showProgress(
          QString("step %1 of %2: %3").arg(next).arg(plan.size() - 1).arg(plan[next].name));
  });
  loop.exec();
  showProgress({});
  if (run.session->refusal())
    return *run.session->refusal();
  return run;
}

} // namespace passlens::cli
