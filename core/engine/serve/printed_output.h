#pragma once

#include "core/os/engine_launch.h"

#include <llvm/Support/raw_ostream.h>

#include <cstdio>

namespace passlens {

/// Returns what the process has written to standard output and error since the last call.
inline QString takePrintedOutput() {
  llvm::outs().flush();
  std::fflush(nullptr);
  return os::takeText(fileno(stdout));
}

} // namespace passlens
