// Fills the template of a man page or a completion from the definition that passlens parses with.

#include "app/cli/command_line.h"
#include "app/cli/request.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "packaging/manual/completions.h"
#include "packaging/manual/man_page.h"

namespace passlens::manual {
namespace {

Result<> fillTemplate(const QString& from, const QString& to) {
  const auto source = readSource(from);
  if (!source)
    return source.error();
  CLI::App definition;
  cli::Request window;
  // The actions own what the options point to.
  const auto actions = cli::declareCommandLine(definition, window);
  const Command program = commandOf(definition);
  return writeFile(to, QString::fromUtf8(source->bytes)
                           .replace("%SYNOPSIS%\n", manSynopsis(program))
                           .replace("%REFERENCE%\n", manReference(program))
                           .replace("%BASH_CASES%\n", bashCases(program))
                           .replace("%ZSH_CASES%\n", zshCases(program))
                           .toUtf8());
}

} // namespace
} // namespace passlens::manual

int main(int argc, char** argv) {
  if (argc != 3)
    return passlens::cli::fail({"usage: fill-manual TEMPLATE OUT"});
  const auto filled = passlens::manual::fillTemplate(argv[1], argv[2]);
  return filled ? 0 : passlens::cli::fail(filled.error());
}
