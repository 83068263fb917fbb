#include "app/cli/command_line.h"

#include "app/cli/request.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "widgets/style/own_fonts.h"

#include <CLI/CLI.hpp>
#include <QApplication>
#include <QLoggingCategory>

#include <array>
#include <csignal>

namespace passlens::cli {
namespace {

struct Subcommand {
  const char* name;
  const char* description;
  Action (*declare)(CLI::App&);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"step", "Run the pipeline and list its steps", declareStep},
    {"check", "List every TOSA violation, with its value and limit", declareCheck},
    {"export", "Write the IR or its graph at a step, or a report of the run", declareExport},
    {"trace", "Show what an op became, or came from", declareTrace},
    {"run", "Execute a step", declareRun},
    {"blame", "Find the first step that changes the result", declareBlame},
    {"compare", "Run two pipelines on one input, and show where they differ", declareCompare},
    {"profile", "Time a step's machine code, and show where the time goes", declareProfile},
    {"rewrites", "List what happened inside one pass", declareRewrites},
    {"reduce", "Find the smallest input with the same fault", declareReduce},
    {"record", "Run a compiler, and record its passes", declareRecord},
    {"save", "Write a workspace that opens on another machine", declareSave},
    {"explain", "Show what each stage does to an op, or a model's headroom", declareExplain},
    {"accuracy", "Measure the error of a polynomial approximation", declareAccuracy},
});

int runHeadless(const Action& action, char** argv) {
  if (action.needsFonts())
    qputenv("QT_QPA_PLATFORM", "offscreen");
  // Even offscreen, Qt warns of a missing desktop.
  QLoggingCategory::setFilterRules("default.warning=false");
  // Qt gets only the program's name, so that it parses none of the arguments.
  int argc = 1;
  const std::unique_ptr<QCoreApplication> application(
      action.needsFonts() ? new QApplication(argc, argv) : new QCoreApplication(argc, argv));
  if (action.needsFonts())
    loadOwnFonts();
  const int exitCode = action.run();

  if (exitCode != static_cast<int>(Fault::Request) &&
      (std::fflush(stdout) != 0 || std::ferror(stdout) != 0))
    return fail({"cannot write to standard output: " + qt_error_string()});
  return exitCode;
}

std::variant<int, WindowRequest> windowRequestOf(const CLI::App& program, const Request& request) {
  const auto given = request.given();
  if (!given)
    return fail(given.error());
  QStringList files;
  for (const std::string& file : program.get_option("FILE")->results())
    files += QString::fromStdString(file);
  return WindowRequest{files, *given, request.limits};
}

} // namespace

std::map<const CLI::App*, Action> declareCommandLine(CLI::App& program, Request& window) {
  program.name("passlens");
  program.description(
      "A visualizer and pass debugger for MLIR. Without a subcommand it opens its window.");
  program.set_version_flag("--version", "passlens " PASSLENS_VERSION);
  program.require_subcommand(0, 1);
  program.add_option("FILE", "Models, logs or workspaces to open, each in a tab")
      ->expected(0, -1)
      ->allow_extra_args()
      ->type_name("");
  window.declareRunOptions(program);
  std::map<const CLI::App*, Action> actions;
  for (const Subcommand& subcommand : subcommands) {
    CLI::App* command = program.add_subcommand(subcommand.name, subcommand.description);
    actions[command] = subcommand.declare(*command);
  }
  return actions;
}

std::variant<int, WindowRequest> runCommandLine(int argc, char** argv) {
  // With SIGXFSZ ignored, a write past the file size limit fails with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  CLI::App program;
  Request window;
  auto actions = declareCommandLine(program, window);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& helpOrVersion) {
    return program.exit(helpOrVersion);
  } catch (const CLI::RuntimeError& reported) {
    return reported.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return fail({QString(error.what()) + "; see passlens --help"});
  }
  if (program.get_subcommands().empty())
    return windowRequestOf(program, window);
  if (!program.parse_order().empty())
    return fail({"the subcommand comes first, before its file and options"});
  return runHeadless(actions[program.get_subcommands().front()], argv);
}

} // namespace passlens::cli
