// MLIR keeps its registry of passes, and their options, private. The one way to all of them is the
// text that it prints for `mlir-opt --help`.

#include "core/engine/serve/catalog.h"

#include "core/engine/load/context.h"
#include "core/engine/serve/printed_output.h"

#include <llvm/Support/CommandLine.h>
#include <mlir/Pass/PassRegistry.h>

#include <QRegularExpression>

namespace passlens {

Catalog listPasses(const LoadOptions& options) {
  // Errors are ignored here, since a run reports a plugin that does not load.
  // Plugins that were meant for another tool may not fit this MLIR.
  const LoadOptions own = options.optTool.isEmpty() || isHosted() ? options : LoadOptions();
  (void)loadPassPlugins(own);
  (void)makeContextWith(own);
  const mlir::PassPipelineCLParser registersFlags("", "");
  const llvm::cl::Option* passList = llvm::cl::getRegisteredOptions().lookup(approximateName);
  passList->printOptionInfo(passList->getOptionWidth());

  const QRegularExpression passLine(R"(^ {6}--(\S+)\s+-\s*(.*)$)");
  const QRegularExpression optionLine(R"(^ {8}--?([^\s=]+)(?:[= ]<(\S+)>)?\s+-\s*(.*)$)");
  const QRegularExpression choiceLine(R"(^\s+=(\S+))");
  Catalog catalog;
  for (const QString& line : takePrintedOutput().split('\n')) {
    if (const auto pass = passLine.match(line); pass.hasMatch())
      catalog += {pass.captured(1), pass.captured(2).trimmed()};
    else if (const auto option = optionLine.match(line); option.hasMatch() && !catalog.isEmpty())
      catalog.last().options +=
          {option.captured(1), option.captured(2), option.captured(3).trimmed()};
    else if (const auto choice = choiceLine.match(line);
             choice.hasMatch() && !catalog.isEmpty() && !catalog.last().options.isEmpty())
      catalog.last().options.last().choices += choice.captured(1);
  }
  std::ranges::sort(catalog, {}, &PassInfo::name);
  return catalog;
}

} // namespace passlens
