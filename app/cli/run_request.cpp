#include "app/cli/run_request.h"

#include "app/cli/problem_printer.h"
#include "app/cli/terminal.h"
#include "core/client/files/arrays.h"
#include "core/model/pipeline/shell_words.h"

#include <CLI/CLI.hpp>
#include <QJsonArray>

namespace passlens::cli {

void RunRequest::declareWithInputs(CLI::App& command) {
  declareAll(command);
  std::vector<std::string> presets;
  for (const QString& name : inputPresetNames())
    presets.push_back(name.toStdString());
  command
      .add_option("--entry", entry,
                  "The function to execute (default: main, else the only public one)")
      ->type_name("NAME");
  CLI::Option* files =
      noteIn(filesRead, command.add_option("--input", inputs,
                                           "A .npy for each argument, in order, or a .npz of them"))
          ->type_name("IN.npy")
          ->allow_extra_args(false);
  command.add_option("--preset", preset, "Inputs without files (default: random)")
      ->type_name("P")
      ->check(CLI::IsMember(presets))
      ->excludes(files);
  command.add_option("--seed", seed, "For random inputs and elided weights (default: 0)")
      ->type_name("N");
}

void RunRequest::declareTolerance(CLI::App& command) {
  const CLI::Validator notNegative(
      [](const std::string& text) {
        return QString::fromStdString(text).toDouble() >= 0 ? "" : "must not be negative";
      },
      "");
  command.add_option("--rtol", tolerance.rtol, "A relative tolerance, in place of the default")
      ->type_name("R")
      ->check(notNegative);
  command.add_option("--atol", tolerance.atol, "An absolute tolerance, in place of the default")
      ->type_name("A")
      ->check(notNegative);
}

void RunRequest::declareTest(CLI::App& command) {
  declareText(command, "--test", "COMMAND", test,
              "Judge IR by your command, as git bisect run does: 0 is good, 125 cannot tell");
  for (const char* other : {"--entry", "--input", "--preset", "--seed", "--rtol", "--atol"})
    command.get_option("--test")->excludes(other);
}

Result<RunSetup> RunRequest::setup() const {
  if (test) {
    const Result<QStringList> words = wordsOfCommand(QString::fromStdString(*test));
    return words ? Result<RunSetup>({.test = *words}) : words.error();
  }
  RunSetup setup = workspace ? workspace->setup : RunSetup();
  if (!entry.empty())
    setup.entry = QString::fromStdString(entry);
  if (!preset.empty() || !inputs.empty())
    setup = {setup.entry, {.seed = setup.inputs.seed}, {}, setup.tolerance};
  if (!tolerance.isDefault())
    setup.tolerance = tolerance;
  if (!preset.empty())
    setup.inputs.preset =
        static_cast<InputPreset>(inputPresetNames().indexOf(QString::fromStdString(preset)));
  setup.inputs.seed = seed.value_or(setup.inputs.seed);
  for (const auto& [paths, arrays] :
       {std::tie(inputs, setup.inputs.given), std::tie(expected, setup.expected)}) {
    QStringList files;
    for (const std::string& path : paths)
      files += QString::fromStdString(path);
    const auto read = readArrays(files);
    if (!read)
      return read.error();
    arrays = files.isEmpty() ? arrays : *read;
  }
  return setup;
}

Result<ReadyRun> prepareToExecute(const RunRequest& request) {
  const auto setup = request.setup();
  if (!setup)
    return setup.error();
  const auto executor = std::make_shared<Executor>();
  if (setup->test.isEmpty())
    executor->warmUp(request.limits);
  const auto run = runToEnd(request);
  if (!run)
    return run.error();
  ProblemPrinter(*run, stderr).printMessagesOfSteps();
  return ReadyRun{*run, *setup, executor};
}

} // namespace passlens::cli
