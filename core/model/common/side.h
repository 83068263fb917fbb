#pragma once

#include <array>

namespace passlens {

/// Names one of the two sides of a comparison.
enum class Side { Before, After };

inline constexpr std::array bothSides{Side::Before, Side::After};

template <class T>
struct Both {
  T before{};
  T after{};

  T& operator[](Side side) { return side == Side::Before ? before : after; }
  const T& operator[](Side side) const { return side == Side::Before ? before : after; }
  bool operator==(const Both&) const = default;
};

} // namespace passlens
