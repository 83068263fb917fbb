#include "core/os/engine/sandbox.h"

#include "core/os/engine_launch.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>
#include <memory>
#include <sched.h>
#include <seccomp.h>
#include <string_view>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>
#include <vector>

// The kernel's filter is the boundary: a call that is not listed never happens. The handler of
// SIGSYS only tells the user, so executed code gains nothing by tampering with it.

namespace passlens::os {
namespace {

constexpr auto alwaysAllowed = std::to_array<const char*>(
    {// Memory.
     "brk", "munmap", "mremap", "mprotect", "membarrier",
     // Threads.
     "futex", "set_robust_list", "rseq", "sched_yield", "sched_getaffinity", "getcpu", "gettid",
     "getpid", "exit", "exit_group",
     // Time and randomness.
     "clock_gettime", "clock_getres", "gettimeofday", "time", "times", "getrusage", "nanosleep",
     "clock_nanosleep", "getrandom", "sysinfo",
     // The process's own signals, and the size of its output.
     "rt_sigreturn", "rt_sigtimedwait", "sigaltstack", "restart_syscall", "pause", "fstat"});

struct Rule {
  const char* call;
  std::vector<scmp_arg_cmp> conditions;
  uint32_t action = SCMP_ACT_ALLOW;
};

scmp_arg_cmp argumentIs(unsigned index, scmp_datum_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp bitsAre(unsigned index, scmp_datum_t mask, scmp_datum_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

std::vector<Rule> rulesFor(int socket, int report) {
  constexpr scmp_datum_t namespaces = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                      CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;
  std::vector<Rule> rules{
      // Shared mappings would escape the memory limit, and file mappings would expose files.
      {"mmap", {bitsAre(3, MAP_ANONYMOUS | MAP_SHARED, MAP_ANONYMOUS)}},
      {"madvise", {{2, SCMP_CMP_LT, MADV_HWPOISON, 0}}},
      {"clone", {bitsAre(0, CLONE_THREAD | namespaces, CLONE_THREAD)}},
      // A filter cannot read clone3's flags. ENOSYS makes the C library fall back on clone.
      {"clone3", {}, SCMP_ACT_ERRNO(ENOSYS)},
      {"prctl", {argumentIs(0, PR_SET_NAME)}},
      {"prlimit64", {argumentIs(0, 0), argumentIs(2, 0)}},
      {"tgkill", {argumentIs(0, getpid())}},
      {"rt_sigaction", {{0, SCMP_CMP_NE, SIGSYS, 0}}},
      // This succeeds and does nothing. `system` blocks all signals before it starts a program, and
      // a blocked SIGSYS would end the process without a report.
      {"rt_sigprocmask", {}, SCMP_ACT_ERRNO(0)},
      {"sendto", {argumentIs(0, socket)}},
      {"recvfrom", {argumentIs(0, socket)}},
      {"pread64", {argumentIs(0, STDOUT_FILENO)}},
      {"ftruncate", {argumentIs(0, STDOUT_FILENO), argumentIs(1, 0)}},
  };
  for (const char* call : alwaysAllowed)
    rules.push_back({call});
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO, report}) {
    for (const char* call : {"write", "writev", "lseek"})
      rules.push_back({call, {argumentIs(0, descriptor)}});
    rules.push_back({"ioctl", {argumentIs(0, descriptor)}, SCMP_ACT_ERRNO(ENOTTY)});
  }
  return rules;
}

/// What a call is for, and which of its arguments is a path.
struct Purpose {
  std::string_view call;
  std::string_view words;
  int path = -1;
};

constexpr auto purposes = std::to_array<Purpose>({
    {"clone", "start a program"},  {"fork", "start a program"},  {"vfork", "start a program"},
    {"execve", "start", 0},        {"execveat", "start", 1},     {"open", "open", 0},
    {"openat", "open", 1},         {"openat2", "open", 1},       {"creat", "create", 0},
    {"mkdir", "create", 0},        {"mkdirat", "create", 1},     {"unlink", "remove", 0},
    {"unlinkat", "remove", 1},     {"rmdir", "remove", 0},       {"rename", "rename", 0},
    {"renameat", "rename", 1},     {"renameat2", "rename", 1},   {"truncate", "change", 0},
    {"chmod", "change", 0},        {"newfstatat", "look at", 1}, {"access", "look at", 0},
    {"socket", "use the network"}, {"kill", "signal a process"},
});

/// The C library reads these to size its heap and to count cores, and does without them.
constexpr auto optionalFiles = std::to_array<std::string_view>(
    {"/sys/devices/system/cpu/", "/sys/kernel/mm/", "/proc/sys/vm/", "/proc/stat"});

int refusalReport = -1;
/// The names are indexed by number in advance, since the handler must not allocate to look one up.
std::array<const char*, 1024> callNames{};

// These access the registers that hold a system call's arguments and result.
#if defined(__x86_64__)
auto& argumentOf(ucontext_t& context, int index) {
  return context.uc_mcontext.gregs[std::array{REG_RDI, REG_RSI, REG_RDX}[index]];
}
auto& resultOf(ucontext_t& context) {
  return context.uc_mcontext.gregs[REG_RAX];
}
#else
auto& argumentOf(ucontext_t& context, int index) {
  return context.uc_mcontext.regs[index];
}
auto& resultOf(ucontext_t& context) {
  return context.uc_mcontext.regs[0];
}
#endif

void onRefusedCall(int /*signal*/, siginfo_t* cause, void* registers) {
  ucontext_t& context = *static_cast<ucontext_t*>(registers);
  const char* name = std::cmp_less(static_cast<unsigned>(cause->si_syscall), callNames.size())
                         ? callNames[cause->si_syscall]
                         : nullptr;
  const std::string_view call = name ? name : "of an unknown number";
  const auto* purpose = std::ranges::find(purposes, call, &Purpose::call);
  const char* start = purpose != purposes.end() && purpose->path >= 0
                          ? std::bit_cast<const char*>(argumentOf(context, purpose->path))
                          : nullptr;
  const std::string_view path(start, start ? strnlen(start, 500) : 0);
  // The C library implements fstat as newfstatat with an empty path.
  if (call == "newfstatat" && path.empty()) {
    const long result = syscall(SYS_fstat, argumentOf(context, 0), argumentOf(context, 2));
    resultOf(context) = result == 0 ? 0 : -errno;
    return;
  }
  if (call == "openat" &&
      std::ranges::any_of(optionalFiles, [&](auto file) { return path.starts_with(file); })) {
    resultOf(context) = -ENOENT;
    return;
  }
  // If several threads are refused at once, the first reports and ends the process.
  static std::atomic_flag isReporting;
  while (isReporting.test_and_set())
    pause();
  const auto say = [](std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts)
      std::ignore = write(refusalReport, part.data(), part.size());
  };
  say({"the system call ", call});
  if (purpose != purposes.end())
    say({", to ", purpose->words});
  if (start)
    say({" '", path, "'"});
  _exit(refusedCallExit);
}

} // namespace

Result<> enterSandbox(int socket, int report) {
  refusalReport = report;
  for (int number = 0; const char*& name : callNames)
    name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number++);
  struct sigaction action{};
  action.sa_sigaction = onRefusedCall;
  action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  sigaction(SIGSYS, &action, nullptr);

  const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_TRAP),
                                                                seccomp_release);
  int failure = filter ? 0 : -ENOMEM;
  const auto then = [&](const auto& step) { failure = failure != 0 ? failure : step(); };
  then([&] { return seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_TSYNC, 1); });
  then([&] {
    return seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  });
  for (const Rule& rule : rulesFor(socket, report))
    then([&] {
      return seccomp_rule_add_array(filter.get(), rule.action,
                                    seccomp_syscall_resolve_name(rule.call), rule.conditions.size(),
                                    rule.conditions.data());
    });
  then([&] { return seccomp_load(filter.get()); });
  if (failure == 0)
    return {};
  return Error{"nothing was executed, since this system gives no seccomp sandbox (" +
                   qt_error_string(-failure) + "); --trust does without one",
               Fault::Engine};
}

} // namespace passlens::os
