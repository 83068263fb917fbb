#include "core/os/engine/crash_handler.h"

#include "core/os/engine_launch.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <execinfo.h>
#include <unistd.h>
#include <vector>

namespace passlens::os {
namespace {

int reportDescriptor = -1;
// The signal handler takes no lock and allocates nothing. It leaves all else to the reporter
// thread.
std::atomic<pid_t> reporterThread = 0;
std::atomic<std::thread::id> crashedThread;
std::atomic<bool> isWorkDescribed = false;
static_assert(decltype(crashedThread)::is_always_lock_free);
// The default headline suits MLIR's worker threads, which run passes.
thread_local const char* threadHeadline = crashedRunning;

/// Where MLIR reaches "unreachable", it runs off the end of a function into a byte of padding,
/// which has no frame to unwind from.
void stepBackFromTrap([[maybe_unused]] ucontext_t& context) {
#ifdef __x86_64__
  context.uc_mcontext.gregs[REG_RIP] -= 2;
#endif
}

void onFatalSignal(int signal, siginfo_t* cause, void* context) {
  // If several threads crash at once, the first reports and ends the process.
  static std::atomic_flag isReporting;
  while (isReporting.test_and_set())
    pause();
  if (signal == SIGTRAP && cause->si_code == SI_KERNEL)
    stepBackFromTrap(*static_cast<ucontext_t*>(context));
  std::array<void*, 128> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  // The first two frames are this handler and the signal trampoline.
  if (write(reportDescriptor, threadHeadline, std::strlen(threadHeadline)) > 0 && depth > 2)
    backtrace_symbols_fd(frames.data() + 2, depth - 2, reportDescriptor);
  crashedThread = std::this_thread::get_id();
  tgkill(getpid(), reporterThread, reportAndEndSignal);
  const timespec millisecond{0, 1'000'000};
  for (int waited = 0; waited < 2000 && !isWorkDescribed; ++waited)
    nanosleep(&millisecond, nullptr);
  std::signal(signal, SIG_DFL);
  raise(signal);
}

} // namespace

void reportCrashesTo(int descriptor, DescribeWork describeWork) {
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
  // Every later thread inherits the mask, so only the reporter thread gets the signal.
  sigset_t asked;
  sigemptyset(&asked);
  sigaddset(&asked, reportAndEndSignal);
  pthread_sigmask(SIG_BLOCK, &asked, nullptr);
  std::thread([asked, describeWork = std::move(describeWork)] {
    reporterThread = gettid();
    int signal = 0;
    sigwait(&asked, &signal);
    if (crashedThread.load() == std::thread::id()) {
      describeWork(std::nullopt);
      _exit(EXIT_FAILURE);
    }
    describeWork(crashedThread.load());
    isWorkDescribed = true;
  }).detach();
}

void prepareThreadForCrash(const char* headline) {
  threadHeadline = headline;
  struct SpareStack {
    SpareStack() {
      const stack_t stack{.ss_sp = bytes.data(), .ss_flags = 0, .ss_size = bytes.size()};
      sigaltstack(&stack, nullptr);
    }
    // A thread frees its heap after this, which can raise the sandbox's SIGSYS.
    ~SpareStack() {
      const stack_t none{.ss_flags = SS_DISABLE};
      sigaltstack(&none, nullptr);
    }
    std::vector<char> bytes = std::vector<char>(256 << 10);
  };
  thread_local const SpareStack spareStack;
}

} // namespace passlens::os
