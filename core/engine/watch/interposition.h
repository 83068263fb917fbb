#pragma once

#include <dlfcn.h>

// libMLIR calls a function of another source file by its symbol, so a definition in the program
// takes the place of its own. Each hook looks on, and calls the original.

namespace passlens {

/// libMLIR's own definition of a symbol, or null.
template <class Function>
Function* inLibrary(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

} // namespace passlens
