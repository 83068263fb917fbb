// `passlens record` preloads this small library into every program that its command starts: shells,
// linkers and compilers with another MLIR too. The recorder would load libMLIR into those. So only
// a program that has this release's libMLIR already is started again, with the recorder.

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <unistd.h>

namespace {

[[gnu::constructor]] void restartWithRecorder(int /*argc*/, char** argv) {
  const char* usual = std::getenv("LD_PRELOAD");
  Dl_info self{};
  std::array<char, PATH_MAX> program{};
  if (!usual || std::getenv("PASSLENS_USUAL_PRELOAD") ||
      dlsym(RTLD_DEFAULT, "recordsEveryPassManager") ||
      !dlopen(MLIR_SONAME, RTLD_LAZY | RTLD_NOLOAD) ||
      dladdr(reinterpret_cast<void*>(&restartWithRecorder), &self) == 0 ||
      readlink("/proc/self/exe", program.data(), program.size() - 1) <= 0)
    return;
  char* recorder = nullptr;
  char* preload = nullptr;
  const auto folderSize = static_cast<int>(std::strrchr(self.dli_fname, '/') - self.dli_fname);
  // A libMLIR that was built with other options may lack what the recorder needs.
  if (asprintf(&recorder, "%.*s/libpasslens-recorder.so", folderSize, self.dli_fname) < 0 ||
      !dlopen(recorder, RTLD_NOW) || asprintf(&preload, "%s:%s", usual, recorder) < 0)
    return;
  setenv("PASSLENS_USUAL_PRELOAD", usual, 1);
  setenv("LD_PRELOAD", preload, 1);
  execv(program.data(), argv);
}

} // namespace
