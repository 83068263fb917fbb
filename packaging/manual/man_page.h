#pragma once

#include "packaging/manual/command.h"

namespace passlens::manual {

// Parts of a man page, in roff.
QString manSynopsis(const Command& program);
/// The sections OPTIONS, SHARED OPTIONS and SUBCOMMANDS.
QString manReference(const Command& program);

} // namespace passlens::manual
