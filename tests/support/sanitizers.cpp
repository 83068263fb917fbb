#include <cstdarg>
#include <sys/syscall.h>
#include <unistd.h>

// The sanitizers ask for these by name. They are linked into every program of such a build.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

/// LLVM's headers poison memory that its libraries, built without the sanitizer, use. An engine
/// reports its own crashes, and its own lack of memory.
extern "C" const char* __asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0:allocator_may_return_null=1:"
         "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0";
}

/// What an executed program allocates goes with its engine. Its code is in no module.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:<unknown module>";
}

/// What Qt and MLIR do inside their libraries cannot be seen, nor can their locks.
extern "C" const char* __tsan_default_options() {
  return "ignore_noninstrumented_modules=1:allocator_may_return_null=1:halt_on_error=1:"
         "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:report_signal_unsafe=0";
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#ifdef PASSLENS_TSAN
/// QProcess starts a program with this, and asks for a descriptor of it. TSan can follow a fork,
/// but not that.
extern "C" int clone(int (*start)(void*), void* /*stack*/, int /*flags*/, void* argument, ...) {
  va_list rest;
  va_start(rest, argument);
  int* descriptor = va_arg(rest, int*);
  va_end(rest);
  const pid_t child = fork();
  if (child == 0)
    _exit(start(argument));
  if (child > 0)
    *descriptor = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
  return child;
}
#endif
