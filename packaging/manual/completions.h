#pragma once

#include "packaging/manual/command.h"

namespace passlens::manual {

// These return the branches of a shell's `case` on the subcommand. The last is for no subcommand.
QString bashCases(const Command& program);
QString zshCases(const Command& program);

} // namespace passlens::manual
