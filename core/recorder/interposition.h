#pragma once

// The hooks work by symbol interposition. libMLIR calls the functions of its other source files by
// their symbols, so a definition in the program takes the place of the library's. Each hook records
// what it sees, and calls the library's definition through an `Original`. With static MLIR, the
// linker's --wrap has the same effect.

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ErrorHandling.h>

#include <array>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

namespace passlens {

/// Returns the library's definition of the symbol that `hook` defines. If there is none, it adds
/// `name` to `missingHooks` and returns null.
void* findOriginal(void* hook, const char* name);

/// Returns the names of the functions that could not be hooked.
const std::vector<std::string>& missingHooks();

/// The library's definition of a function or method. It has the type of the hook, whose declaration
/// is MLIR's own.
template <class Pointer>
class Original {
public:
  Original(Pointer hook, const char* name) : name_(name) {
    // A pointer to a method that is not virtual starts with the method's address, too.
    std::array<void*, 2> words{};
    std::memcpy(static_cast<void*>(words.data()), static_cast<const void*>(&hook), sizeof hook);
    words[0] = findOriginal(words[0], name);
    std::memcpy(static_cast<void*>(&original_), static_cast<const void*>(words.data()),
                sizeof hook);
  }

  template <class... Arguments>
  decltype(auto) operator()(Arguments&&... arguments) const {
    if (!original_)
      llvm::reportFatalInternalError(llvm::StringRef(std::string("libMLIR lacks ") + name_));
    return std::invoke(original_, std::forward<Arguments>(arguments)...);
  }

private:
  Pointer original_ = nullptr;
  const char* name_;
};

/// `overload<int>(&f)` is the overload of `f` that takes an int.
template <class... Parameters>
struct OverloadChooser {
  template <class Result, class Class>
  constexpr auto operator()(Result (Class::*method)(Parameters...)) const {
    return method;
  }
  template <class Result>
  constexpr auto operator()(Result (*function)(Parameters...)) const {
    return function;
  }
};

template <class... Parameters>
inline constexpr OverloadChooser<Parameters...> overload;

} // namespace passlens
