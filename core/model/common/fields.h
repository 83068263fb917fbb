#pragma once

#include <tuple>

/// Makes a struct a plain value that can be compared and sent to an engine. The binding fails to
/// compile when a member is missing from the list.
#define PASSLENS_FIELDS(Type, ...)                                                                 \
  bool operator==(const Type&) const = default;                                                    \
  static auto fieldsOf(auto& self) {                                                               \
    auto& [__VA_ARGS__] = self;                                                                    \
    return std::tie(__VA_ARGS__);                                                                  \
  }

namespace passlens {

template <class T>
concept HasFields = requires(T& value) { T::fieldsOf(value); };

} // namespace passlens
