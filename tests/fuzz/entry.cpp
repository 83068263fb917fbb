#include "tests/fuzz/fuzz.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  passlens::fuzz::tryInput({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
  return 0;
}
