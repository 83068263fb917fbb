#include "app/cli/command_line.h"

int main(int argc, char** argv) {
  return std::get<int>(passlens::cli::runCommandLine(argc, argv));
}
