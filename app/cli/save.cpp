#include "app/cli/codegen.h"
#include "app/cli/json.h"
#include "app/cli/run_request.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"

namespace passlens::cli {
namespace {

struct SaveRequest : RunRequest {
  std::string output;
  int line = 0;
  CodegenRequest codegen;
};

int runSave(const SaveRequest& request) {
  const QString output = QString::fromStdString(request.output);
  if (!isWorkspace(output))
    return fail(Error{"a workspace's name must end in .passlens"});
  const auto setup = request.setup();
  const auto run = setup ? runToEnd(request) : setup.error();
  if (!run)
    return fail(request, run.error());
  Workspace workspace = request.workspace.value_or(Workspace());
  workspace.config = run->config();
  workspace.setup = *setup;
  workspace.codegen = request.codegen.over(request.workspace);
  if (std::exchange(workspace.step, run->last().index) != run->last().index)
    workspace.rewrite.reset();
  if (request.line > 0) {
    const auto input = run->ask(protocol::AskListing{});
    if (!input || std::ranges::none_of(input->ops, [&](const ListedOp& op) {
          return op.source.line == request.line;
        }))
      return fail(run->noOpOn(request.line));
    workspace.selection = {{request.line, 0}};
  }
  if (auto written = writeWorkspace(output, workspace); !written)
    return fail(written.error());
  if (request.json)
    printJson({{"output", output}, {"step", workspace.step.value}});
  return 0;
}

} // namespace

Action declareSave(CLI::App& command) {
  const auto request = std::make_shared<SaveRequest>();
  request->declareWithInputs(command);
  request->codegen.declare(command);
  Request::noteIn(request->filesWritten,
                  command.add_option("-o,--output", request->output, "The workspace to write"))
      ->required()
      ->type_name("OUT.passlens");
  command.add_option("--line", request->line, "Select the op on a line of the file")
      ->type_name("N")
      ->check(CLI::Range(1, INT_MAX).description(""));
  return {[request] { return runSave(*request); }};
}

} // namespace passlens::cli
