#pragma once

namespace passlens {

/// Does the jobs that come over the socket. The process ends when the socket closes.
[[noreturn]] void serve(int socket, int crashReport);

} // namespace passlens
