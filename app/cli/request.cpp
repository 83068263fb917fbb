#include "app/cli/request.h"

#include "app/cli/terminal.h"
#include "core/model/pipeline/opt_command.h"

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

} // namespace

void declareText(CLI::App& command, const std::string& name, const std::string& form,
                 std::optional<std::string>& value, const std::string& description) {
  command
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, description)
      ->type_name(form);
}

Result<Pipeline> pipelineGivenAs(const std::string& text) {
  const auto command = parseOptCommand(QString::fromStdString(text));
  if (!command)
    return command.error();
  if (!command->ignoredFlags.isEmpty())
    printNotes({"These flags name no pass, and were left out: " + command->ignoredFlags.join(' ')});
  return command->pipeline;
}

CLI::Option* Request::noteIn(QStringList& files, CLI::Option* option) {
  return option->each([&files](const std::string& path) { files += QString::fromStdString(path); });
}

void Request::declareRunOptions(CLI::App& command) {
  declareText(command, "--pipeline", "P", pipeline,
              "default, to-llvm, a list of passes, or an mlir-opt pipeline, flags or command");
  declareText(command, "--level", "8k|none", level, "The TOSA level");
  declareText(command, "--profiles", "A,B", profiles, "The TOSA profiles: pro_int, pro_fp");
  declareText(command, "--extensions", "A,B", extensions,
              "The TOSA extensions, such as int16 or dynamic, in place of the default ones");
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
  command.add_flag_callback(
      "--trust",
      [this] {
        isTrusted = loading.mayRunCommand = true;
        limits.isSandboxed = false;
      },
      "Let the file start programs, load plugins, write files and leave the sandbox");
}

void Request::declareAll(CLI::App& command) {
  command
      .add_option("FILE", file,
                  "MLIR text or bytecode, a log or folder of dumps, a recording, a workspace, or - "
                  "for standard input")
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

  workspace = std::move(*stored);
  return {};
}

Result<GivenOptions> Request::given() const {
  GivenOptions options{loading};
  if (pipeline) {
    const auto parsed = pipelineGivenAs(*pipeline);
    if (!parsed)
      return parsed.error();
    options.pipeline = *parsed;
  }
  if (level)
    options.target.level = QString::fromStdString(*level).toLower();
  if (profiles)
    options.target.profiles = listOf(*profiles);
  if (extensions)
    options.target.extensions = listOf(*extensions);
  if (auto names = checkNames(options.target); !names)
    return names.error();
  return options;
}

} // namespace passlens::cli
