#include "core/recorder/interposition.h"

#include <dlfcn.h>

namespace passlens {
namespace {

std::vector<std::string>& namesOfMissingHooks() {
  static std::vector<std::string> names;
  return names;
}

} // namespace

#ifdef PASSLENS_WRAPS
/// WrapHooks.cmake writes this table of each hook and its original. It ends with nulls.
extern void* const* wrappedFunctions();
#endif

void* findOriginal(void* hook, const char* name) {
#ifdef PASSLENS_WRAPS
  for (void* const* pair = wrappedFunctions(); *pair; pair += 2)
    if (*pair == hook)
      return pair[1];
#endif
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
