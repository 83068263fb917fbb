#pragma once

#include <mlir/IR/DialectRegistry.h>

namespace passlens {

/// Does the jobs that come over the socket. The process ends when the socket closes.
[[noreturn]] void serve(int socket, int crashReport);

/// Does the job that an engine has handed over to a tool. See core/os/engine/hosting.h.
int serveInsideTool(const mlir::DialectRegistry& dialects);

} // namespace passlens
