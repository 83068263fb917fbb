#pragma once

#include "packaging/manual/command.h"

namespace passlens::manual {

// These functions return parts of a man page, in roff.
QString manSynopsis(const Command& program);
/// Returns the sections OPTIONS, SHARED OPTIONS and SUBCOMMANDS.
QString manReference(const Command& program);

} // namespace passlens::manual
