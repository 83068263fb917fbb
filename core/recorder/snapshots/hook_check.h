#pragma once

#include <string>

namespace passlens {

/// Tries the hooks on a small function. Returns a sentence on what this build of libMLIR hides from
/// them, or nothing if they see all.
std::string checkHooks();

} // namespace passlens
