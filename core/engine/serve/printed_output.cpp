#include "core/engine/serve/printed_output.h"

#include "core/protocol/process.h"

#include <llvm/Support/raw_ostream.h>

#include <cstdio>

namespace passlens {

QString takePrintedOutput() {
  llvm::outs().flush();
  std::fflush(nullptr);
  return protocol::takeText(fileno(stdout));
}

} // namespace passlens
