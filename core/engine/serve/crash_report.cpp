#include "core/engine/serve/crash_report.h"

#include "core/engine/watch/work.h"
#include "core/protocol/process.h"

#include <llvm/Support/ErrorHandling.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <execinfo.h>
#include <new>
#include <thread>
#include <unistd.h>
#include <vector>

namespace passlens {
namespace {

int reportDescriptor = -1;
// MLIR's worker threads run passes.
thread_local const char* threadHeadline = protocol::crashedRunning;

/// Where MLIR reaches "unreachable", it runs off the end of a function into a byte of padding,
/// which has no frame to unwind from.
void stepBackFromTrap([[maybe_unused]] ucontext_t& context) {
#ifdef __x86_64__
  context.uc_mcontext.gregs[REG_RIP] -= 2;
#endif
}

void onFatalSignal(int signal, siginfo_t* cause, void* context) {
  // Of several threads that crash at once, the first reports and ends the process.
  static std::atomic_flag isReporting;
  while (isReporting.test_and_set())
    pause();
  if (signal == SIGTRAP && cause->si_code == SI_KERNEL)
    stepBackFromTrap(*static_cast<ucontext_t*>(context));
  std::array<void*, 128> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  // The first two frames are this handler and the kernel's way back from it.
  if (write(reportDescriptor, threadHeadline, std::strlen(threadHeadline)) > 0 && depth > 2)
    backtrace_symbols_fd(frames.data() + 2, depth - 2, reportDescriptor);
  reportOwnWork(reportDescriptor);
  std::signal(signal, SIG_DFL);
  raise(signal);
}

[[noreturn]] void exitOutOfMemory() {
  _exit(protocol::outOfMemoryExit);
}

} // namespace

void reportCrashesTo(int descriptor) {
  reportDescriptor = descriptor;
  // The first backtrace loads a library, which a signal handler must not do.
  void* frame = nullptr;
  backtrace(&frame, 1);

  struct sigaction action{};
  action.sa_sigaction = onFatalSignal;
  action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  sigfillset(&action.sa_mask);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
  // Every later thread inherits the mask, so this one alone gets the signal.
  sigset_t asked;
  sigemptyset(&asked);
  sigaddset(&asked, protocol::reportAndEndSignal);
  pthread_sigmask(SIG_BLOCK, &asked, nullptr);
  std::thread([asked] {
    int signal = 0;
    sigwait(&asked, &signal);
    reportStuckWork(reportDescriptor);
    _exit(EXIT_FAILURE);
  }).detach();

  std::set_new_handler(exitOutOfMemory);
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { exitOutOfMemory(); });
}

void prepareThreadForCrash(const char* headline) {
  threadHeadline = headline;
  thread_local std::vector<char> spareStack(256 << 10);
  const stack_t stack{.ss_sp = spareStack.data(), .ss_flags = 0, .ss_size = spareStack.size()};
  sigaltstack(&stack, nullptr);
}

} // namespace passlens
