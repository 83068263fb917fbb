#include "core/recorder/interposition.h"

#include <dlfcn.h>

namespace passlens {
namespace {

std::vector<std::string>& namesOfMissingHooks() {
  static std::vector<std::string> names;
  return names;
}

} // namespace

void* findOriginal(void* hook, const char* name) {
  // A hook that the program does not export has no name here, and libMLIR never calls it.
  Dl_info symbol{};
  void* original = dladdr(hook, &symbol) != 0 && symbol.dli_saddr == hook
                       ? dlsym(RTLD_NEXT, symbol.dli_sname)
                       : nullptr;
  if (!original)
    namesOfMissingHooks().emplace_back(name);
  return original;
}

const std::vector<std::string>& missingHooks() {
  return namesOfMissingHooks();
}

} // namespace passlens
