#include "core/os/engine/supervisor.h"

#include "core/os/engine_launch.h"

#include <fcntl.h>
#include <fstream>
#include <iterator>
#include <string>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

// Both processes are subreapers: an orphan becomes the child of the nearer one, not of init.

namespace passlens::os {
namespace {

bool isSubreaper = false;

void becomeSubreaper() {
  isSubreaper = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

std::vector<pid_t> children() {
  std::ifstream list("/proc/self/task/" + std::to_string(getpid()) + "/children");
  return {std::istream_iterator<pid_t>(list), {}};
}

/// Returns the engine's status, as `waitpid` gives it.
int waitForEnd(pid_t engine, const sigset_t& awaited) {
  while (true) {
    int signal = 0;
    sigwait(&awaited, &signal);
    if (signal != SIGCHLD)
      kill(engine, signal == reportAndEndSignal ? signal : SIGKILL);
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
      if (ended == engine)
        return status;
  }
}

[[noreturn]] void endWith(int status) {
  if (WIFSIGNALED(status)) {
    sigset_t none;
    sigemptyset(&none);
    std::signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

} // namespace

void continueUnderSupervisor(int socket) {
  // A crash is an ordinary result here, and writing a core of gigabytes would delay it.
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  sigset_t awaited;
  sigset_t usual;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, endSignal, reportAndEndSignal}) {
    // Signals that are ignored, as under nohup, stay ignored, since the client survives them.
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_IGN)
      sigaddset(&awaited, signal);
  }
  sigprocmask(SIG_BLOCK, &awaited, &usual);
  prctl(PR_SET_PDEATHSIG, endSignal);
  becomeSubreaper();
  const pid_t supervisor = getpid();
  const pid_t engine = fork();
  if (engine < 0) {
    std::perror("fork");
    _exit(EXIT_FAILURE);
  }
  if (engine == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != supervisor)
      _exit(EXIT_FAILURE);
    sigprocmask(SIG_SETMASK, &usual, nullptr);
    // The client detects this process's end when the socket closes, so no tool may inherit it.
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    return becomeSubreaper();
  }
  close(socket);
  const int status = waitForEnd(engine, awaited);
  endDescendants();
  endWith(status);
}

void endDescendants() {
  for (std::vector<pid_t> living; isSubreaper && !(living = children()).empty();) {
    // A child that runs as another user cannot be killed, and must not be waited for.
    std::erase_if(living, [](pid_t child) { return kill(child, SIGKILL) != 0; });
    if (living.empty())
      return;
    for (const pid_t child : living)
      waitpid(child, nullptr, 0);
  }
}

} // namespace passlens::os
