#pragma once

namespace passlens {

/// Does the one job that comes over the socket. The process ends when the socket closes.
[[noreturn]] void serve(int socket, int crashReport);

} // namespace passlens
