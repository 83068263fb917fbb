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

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
